package auto

import (
	"context"
	"errors"
	"time"

	"lifeboard/bitgrid/internal/hashlife"
	"lifeboard/bitgrid/internal/plane"
	"lifeboard/bitgrid/internal/sparse"
	"lifeboard/bitgrid/internal/store"
)

// A Jumper is a [store.Store] that has tiles or a tree, whichever the clock finds faster.
//
// On tiles, it tries the tree whenever the time so far has doubled, if it can afford to. The
// tree starts with some credit, pays for its time, and earns what tiles would have taken
// for its generations. When that runs out, the cells go back.
type Jumper struct {
	store.Store // the one in use; the other is empty
	tiles       store.Store
	tree        *hashlife.Store
	config      store.Config
	fickle      bool
	account
}

// An account is in seconds.
type account struct {
	elapsed, nextTrial float64
	recent             struct{ seconds, generations float64 } // of the tiles
	credit             float64
	perSquare          float64 // what a generation on tiles took, for each square of 64 with life
	perGeneration      float64 // and would take now
	leaps              int
}

// BenchmarkAlgorithms shows how the choices that these figures make compare with each
// algorithm alone.
const (
	// No trial comes before firstTrial, or with fewer than leastGenerations to go.
	firstTrial, leastGenerations = 2e-3, 256
	// A trial may cost a share of the time so far, and a share of what tiles would yet take,
	// which counts for no more than mostBoldness times the former time.
	pastShare, futureShare, mostBoldness = 0.01, 0.001, 4
	// Thin life is the likeliest to be regular, and its trials may cost more: the lesser of
	// two such shares, or anything that is brief and small beside both.
	thinPastShare, thinFutureShare = 0.5, 0.02
	briefSeconds, briefShare       = 2e-3, 0.25
	// Life is settling while a generation takes less than this part of what it took before.
	// Nothing can then be said of what tiles would yet take.
	settling = 0.85
	// A new tree is slow, and needs what tiles take for so many generations to catch up.
	warmGenerations = 1000
	// These are about what it takes to move a byte of tiles to a tree and back.
	thinByteSeconds, byteSeconds = 10e-9, 30e-9
	// Cells that came as a tree are most likely regular, and start with this credit.
	trustSeconds = 0.1
	// usualPerSquare stands in for a measurement where the cells came as a tree.
	usualPerSquare = 30e-9
)

func (j *Jumper) onTree() bool { return j.Store != j.tiles }

// allowance returns what a trial may cost, with n generations to go.
func (j *Jumper) allowance(n int64, thin bool) float64 {
	past, future := max(j.elapsed, firstTrial), j.perGeneration*float64(n)
	allowance := pastShare*past + min(futureShare*future, mostBoldness*past)
	if thin {
		return max(allowance, min(thinPastShare*past, thinFutureShare*future), min(briefSeconds, briefShare*min(past, future)))
	}
	return allowance
}

// Leap implements [store.Store].
func (j *Jumper) Leap(n int64, watch store.Watch) (advanced int64, static bool, err error) {
	j.choose(n, watch.Census != nil)
	start := time.Now()
	advanced, static, err = j.Store.Leap(n, watch)
	if err != nil && j.change() {
		if advanced, static, err = j.Store.Leap(n, watch); err != nil {
			return 0, false, err
		}
	}
	seconds := time.Since(start).Seconds()
	j.elapsed += seconds
	if j.onTree() {
		j.credit = min(j.credit-seconds+j.perGeneration*float64(advanced), max(j.credit, j.allowance(n, true)))
	} else {
		j.recent.seconds, j.recent.generations = j.recent.seconds+seconds, j.recent.generations+float64(advanced)
	}
	return advanced, static, err
}

func (j *Jumper) choose(n int64, census bool) {
	j.leaps++
	switch {
	case j.fickle:
		if j.leaps%3 == 0 && j.Bytes() < spareBytes/16 {
			j.change()
		}
	case j.onTree():
		pending := float64(j.tree.Pending(n))
		if census {
			pending = 1
		}
		if j.credit+pending*j.perGeneration < 0 {
			j.reconsider(n, pending)
		}
		j.tree.Turn = time.Duration(1e9 * min(max(j.credit+pending*j.perGeneration, 0), longestTurn))
	case j.elapsed >= max(j.nextTrial, firstTrial) && n >= leastGenerations && !census:
		j.try(n)
	}
}

// try moves the cells to a tree, if the allowance is enough for a fair trial.
func (j *Jumper) try(n int64) {
	before := j.perGeneration
	j.perGeneration = j.recent.seconds / max(j.recent.generations, 1)
	j.recent.seconds, j.recent.generations, j.nextTrial = 0, 0, 2*j.elapsed
	if j.perGeneration < settling*before {
		return
	}
	_, thin := Engine(j.tiles).(*sparse.Store)
	moving := map[bool]float64{true: thinByteSeconds, false: byteSeconds}[thin] * float64(j.Bytes())
	j.credit = j.allowance(n, thin) - moving
	if j.credit >= warmGenerations*j.perGeneration && j.change() {
		small, _ := j.tree.Squares()
		j.perSquare, j.tree.Turn = j.perGeneration/float64(max(small, 1)), 0
	}
}

const longestTurn = 0.02 // seconds

// reconsider looks at a tree that is out of credit. The life may have grown, so that tiles
// would take longer than was thought.
func (j *Jumper) reconsider(n int64, pending float64) {
	small, _ := j.tree.Squares()
	j.perGeneration = j.perSquare * float64(small)
	if j.credit+pending*j.perGeneration >= 0 {
		return
	}
	// The move back is worth it only once the tree has lost as much as that takes.
	bytes := Unfolded(j.tree)
	if j.credit+thinByteSeconds*float64(bytes)/2 > 0 {
		return
	}
	if bytes < j.config.Budget.Limit()/2 && j.change() {
		j.nextTrial = 2 * j.elapsed
		return
	}
	j.credit = max(j.allowance(n, true), longestTurn)
}

// Unfolded returns about the least memory that the cells of a tree would take as tiles.
func Unfolded(tree *hashlife.Store) int64 {
	const most, largeBytes = 1 << 40, 256 * 256 / 8
	small, large := tree.Squares()
	bytes := min(min(small, most)*sparse.LiveBytes, min(large, most)*largeBytes)
	if tree.Edges != plane.Open {
		return min(bytes, int64(tree.Area.Rows)*int64(tree.Area.Columns)/8)
	}
	return bytes
}

var errIrregular = errors.New("the tree is no smaller than the tiles")

// change moves the cells to the other store, and reports whether it could.
func (j *Jumper) change() bool {
	to, stop := j.tiles, func() error { return nil }
	if !j.onTree() {
		most := max(min(spareBytes, j.config.Budget.Limit()/2), j.Bytes()/8)
		to, stop = j.theTree(), func() error {
			if j.tree.Bytes() > most {
				return errIrregular
			}
			return nil
		}
	} else if Unfolded(j.tree) > j.config.Budget.Limit() {
		return false
	}
	if store.Transfer(to, j.Store, j.config.Area, stop) != nil {
		return false
	}
	j.Store.Clear()
	j.Store = to
	return true
}

func (j *Jumper) theTree() *hashlife.Store {
	if j.tree == nil {
		j.tree = hashlife.New(j.config)
	}
	return j.tree
}

// Adopt replaces the cells with those of a tree, which it keeps.
func (j *Jumper) Adopt(tree *hashlife.Store) {
	j.Clear()
	small, _ := tree.Squares()
	j.Store, j.tree, j.perSquare, j.perGeneration = tree, tree, usualPerSquare, usualPerSquare*float64(small)
	j.credit = max(trustSeconds, warmGenerations*j.perGeneration/4)
}

// Fill implements [store.Store].
func (j *Jumper) Fill(ctx context.Context, area plane.Rect, soup store.Soup) error {
	if j.onTree() && j.tree.Need(area) > j.Bytes() {
		j.change()
	}
	return j.Store.Fill(ctx, area, soup)
}

// Need implements [store.Store].
func (j *Jumper) Need(area plane.Rect) int64 { return j.tiles.Need(area) }

// Copy implements [store.Store].
func (j *Jumper) Copy(from store.Store) error {
	original := from.(*Jumper)
	if j.onTree() != original.onTree() {
		j.Store.Clear()
		j.change()
	}
	j.account = original.account
	return j.Store.Copy(original.Store)
}

// Clear implements [store.Store].
func (j *Jumper) Clear() {
	j.Store.Clear()
	j.Store, j.account = j.tiles, account{}
}
