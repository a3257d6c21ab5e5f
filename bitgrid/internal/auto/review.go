package auto

import "lifeboard/bitgrid/internal/sparse"

// Effort is counted as package tiled counts it. BenchmarkLayouts shows how the choices
// that these figures make compare with each layout alone.
const (
	// tileEffort is that of a small tile, in one of its own passes.
	tileEffort = 45
	// serialShare is the part of that, in percent, which more workers do not shorten.
	serialShare = 30
	// stirredCells is how many cells of changing patches wake about one small tile.
	stirredCells = 400
	// reviewEffort is the effort for each byte that is spent between reviews. It is a
	// few times what a conversion takes.
	reviewEffort = 2
	// A layout must save so many percent of the effort to be taken.
	worthSaving = 25
	// A faster layout may take more memory, up to spareBytes and one part in spareShare of the limit.
	spareBytes, spareShare = 64 << 20, 8
	// mostRegrets is how often the wait between reviews may double.
	mostRegrets = 8
	// leastBytes is the memory below which growth calls for no review.
	leastBytes = 32 << 10
)

// reviews says when the layout is next looked at: after some effort, or when the
// memory has grown by half.
type reviews struct {
	effort, bytes int64 // that are left, and that may be reached
	regrets       int   // the changes back to large tiles, each of which doubles the wait
	passed        bool  // whether there has been a pass since the last review
}

func (s *Store) reviewed() {
	bytes := max(s.Bytes(), leastBytes)
	s.effort, s.bytes, s.passed = reviewEffort*bytes<<min(s.regrets, mostRegrets), bytes+bytes/2, false
}

// spend notes a leap, in which some small tiles were computed.
func (s *Store) spend(tiles int64) {
	s.passed = true
	if s.isSmall() {
		s.effort -= tiles * tileEffort
	} else {
		s.effort -= s.large.Effort()
	}
}

func (s *Store) review() {
	if s.effort > 0 && s.Bytes() < s.bytes && !s.fickle {
		return
	}
	if (s.fickle || s.otherIsBetter()) && s.convert() && !s.isSmall() && s.passed {
		s.regrets++
	}
	s.reviewed()
}

// shrink takes the other layout if it is smaller and there is room, and reports whether it did.
func (s *Store) shrink() bool {
	bytes, _ := s.other()
	return bytes < s.Bytes() && s.convert()
}

func (s *Store) otherIsBetter() bool {
	if s.isSmall() {
		// Life that is filling in must move while there is room for both.
		bytes, effort := s.other()
		ours := s.Bytes() + s.Bytes()/2
		return !s.affords(ours, bytes) || s.affords(bytes, ours) && saves(effort, s.smallEffort(int64(s.small.Awake())))
	}
	faster := s.passed && saves(s.stirredEffort(), s.large.Effort())
	if !faster && s.Bytes() < s.bytes {
		return false // and spare the count of squares
	}
	bytes, _ := s.other()
	return !s.affords(s.Bytes(), bytes) || faster && s.affords(bytes, s.Bytes())
}

// other returns what the other layout would take.
func (s *Store) other() (bytes, effort int64) {
	if s.isSmall() {
		return s.large.Estimate(s.small.Parts())
	}
	most := s.Bytes() // past which the figure makes no difference
	if s.passed {
		most = max(most, spareBytes)
	}
	return s.large.Squares(sparse.Side, most/sparse.LiveBytes) * sparse.LiveBytes, s.stirredEffort()
}

func (s *Store) stirredEffort() int64 { return s.smallEffort(s.large.Stirring() / stirredCells) }

// smallEffort returns that of some awake small tiles in a pass of the large ones.
func (s *Store) smallEffort(awake int64) int64 {
	effort := awake * tileEffort * sparse.PassesInOne
	if awake < sparse.WakingTiles {
		return effort
	}
	return effort * (100 + serialShare*int64(s.config.Workers-1)) / 100
}

func saves(effort, ours int64) bool { return 100*effort < (100-worthSaving)*ours }

// affords reports whether a layout may take some bytes, given those of the other.
func (s *Store) affords(bytes, other int64) bool {
	return bytes <= max(other, min(spareBytes, s.config.Budget.Limit()/spareShare))
}
