package sparse

import (
	"slices"

	"lifeboard/bitgrid/internal/kernel"
)

// A static universe stays static. So one tile that changes in the last generation of a pass shows that no generation
// of that pass is static. That tile, the witness, nearly always serves for the next pass too.

// witnessOscillates reports whether the witness sleeps with different cells in its two phases. The next pass
// would then change it, so the universe is not static. In ash, a blinker shows that at no cost.
// To come upon one, it tries another tile in each pass.
func (s *Store) witnessOscillates() bool {
	oscillates := func(t *tile) bool {
		return t != nil && t.woken != s.next && s.fullPasses == 0 && t.Cells[0] != t.Cells[1]
	}
	if oscillates(s.find(s.witness)) {
		return true
	}
	all := s.shards[0].all
	if len(all) == 0 || !oscillates(all[s.next%int64(len(all))]) {
		return false
	}
	s.witness = all[s.next%int64(len(all))].Place
	return true
}

// anyChanges reports whether any tile changes in some generation after a phase. It makes that tile the witness.
func (s *Store) anyChanges(phase, generation int) bool {
	changes := func(t *tile) bool {
		if t == nil || !s.workers[0].changesIn(t, phase, generation) {
			return false
		}
		s.witness = t.Place
		return true
	}
	if changes(s.find(s.witness)) {
		return true
	}
	for _, h := range s.shards {
		if slices.ContainsFunc(h.awake, func(t *kernel.Tile) bool { return changes(tileOf(t)) }) {
			return true
		}
	}
	return slices.ContainsFunc(s.shards, func(h *shard) bool { return slices.ContainsFunc(h.all, changes) })
}

// changesIn reports whether a tile changes in some generation after a phase.
func (w *worker) changesIn(t *tile, phase, generation int) bool {
	w.atSide = w.padded(append(w.atSide[:0], &t.Tile))
	w.pack(w.atSide, phase, t.atSide)
	last, before := w.chunk.Step(generation, w.config.Rule, nil)
	return w.chunk.Changes(last, before, 0) > 0
}
