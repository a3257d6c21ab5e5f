package auto

import (
	"cmp"
	"context"
	"errors"
	"math"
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
	fickle      bool // for tests, to change every few leaps
	account
}

// An account is in seconds.
type account struct {
	elapsed, nextTrial    float64
	recent                struct{ seconds, generations float64 } // of the tiles
	credit                float64
	perSquare             float64 // what a generation on tiles took, for each square of 64 with life
	perGeneration         float64 // and would take now
	generations, unpriced float64 // so far, and on the tree since perGeneration was worked out
	thinBytes             float64 // at the last look, if the tiles were small then
	leaps                 int
	edited, nextCheck     int64 // the bytes that edits may have added to the tree since it last advanced, and when to look at that
}

// BenchmarkAlgorithms shows how the choices that these figures make compare with each
// algorithm alone. The past is the time so far, and the future what tiles would yet take.
const (
	// No trial comes before firstTrial, or with fewer than leastGenerations to go.
	firstTrial, leastGenerations = 2e-3, 32
	// A trial may cost a share of the past, and a share of the future that counts for no
	// more than mostBoldness times the past.
	pastShare, futureShare, mostBoldness = 0.01, 0.001, 4
	// Thin life is the likeliest to be regular, and may have any trial that is brief.
	briefSeconds, briefShare = 5e-3, 0.1
	// If it is also lasting, a trial may cost the lesser of two larger shares.
	lastingPastShare, lastingFutureShare = 0.5, 0.02

	// Life is lasting once it is older than most soups get, or if its memory has grown by
	// so much since the last look. If the time of a generation has fallen, it is settling,
	// and its future is unknown.
	soupGenerations, growing, settling = 20_000, 1.25, 0.85

	// A new tree is slow, and needs at least what tiles take for so many generations.
	warmGenerations = 256
	// These are about what it takes to move a byte of tiles to a tree and back.
	thinByteSeconds, byteSeconds = 10e-9, 30e-9
	// Cells that came as a tree are most likely regular, and start with this credit. Their
	// time on tiles has not been measured, and is taken to be the usual.
	trustSeconds, usualPerSquare = 0.1, 30e-9
)

func (j *Jumper) onTree() bool { return j.Store != j.tiles }

// allowance returns what a trial may cost, with n generations to go. A caller that asks for
// few at a time is taken to go on for as long again.
func (j *Jumper) allowance(n int64, thin, lasting bool) float64 {
	past, future := max(j.elapsed, firstTrial), j.perGeneration*max(float64(n), j.generations)
	allowance := pastShare*past + min(futureShare*future, mostBoldness*past)
	if thin {
		allowance = max(allowance, min(briefSeconds, past, briefShare*future))
	}
	if thin && lasting {
		allowance = max(allowance, min(lastingPastShare*past, lastingFutureShare*future))
	}
	return allowance
}

// Leap implements [store.Store].
func (j *Jumper) Leap(ctx context.Context, n int64, watch store.Watch) (advanced int64, static bool, err error) {
	j.edited, j.nextCheck = 0, 0
	j.choose(ctx, n, watch.Census != nil)
	start := time.Now()
	advanced, static, err = j.Store.Leap(ctx, n, watch)
	if err != nil && j.change(ctx) {
		advanced, static, err = j.Store.Leap(ctx, n, watch)
	}
	if err != nil {
		return 0, false, cmp.Or(ctx.Err(), err)
	}
	seconds := time.Since(start).Seconds()
	j.elapsed, j.generations = j.elapsed+seconds, j.generations+float64(advanced)
	if j.onTree() {
		j.earn(j.perGeneration*float64(advanced) - seconds)
		j.unpriced += float64(advanced)
	} else {
		j.recent.seconds, j.recent.generations = j.recent.seconds+seconds, j.recent.generations+float64(advanced)
	}
	return advanced, static, err
}

// earn adds to the credit. No more can be saved up than half the time so far, which is
// then the most that a tree can lose.
func (j *Jumper) earn(seconds float64) { j.credit = min(j.credit+seconds, max(j.credit, j.elapsed/2)) }

func (j *Jumper) choose(ctx context.Context, n int64, census bool) {
	j.leaps++
	switch {
	case j.fickle:
		if j.leaps%3 == 0 && j.Bytes() < spareBytes/16 {
			j.change(ctx)
		}
	case j.onTree():
		pending := float64(j.tree.Pending(n))
		if census {
			pending = 1
		}
		if j.credit+pending*j.perGeneration < 0 {
			j.reconsider(ctx, n, pending)
		}
		j.tree.Turn = time.Duration(1e9 * min(max(j.credit+pending*j.perGeneration, 0), longestTurn))
	case j.elapsed >= max(j.nextTrial, firstTrial) && n >= leastGenerations && !census:
		j.try(ctx, n)
	}
}

// try moves the cells to a tree, if the allowance is enough for a fair trial.
func (j *Jumper) try(ctx context.Context, n int64) {
	_, thin := Engine(j.tiles).(*sparse.Store)
	before, grown := j.perGeneration, j.thinBytes > 0 && float64(j.Bytes()) > growing*j.thinBytes
	j.perGeneration = j.recent.seconds / max(j.recent.generations, 1)
	j.recent.seconds, j.recent.generations, j.nextTrial, j.thinBytes = 0, 0, 2*j.elapsed, 0
	if thin {
		j.thinBytes = float64(j.Bytes())
	}
	if j.perGeneration < settling*before {
		return
	}
	moving := byteSeconds
	if thin {
		moving = thinByteSeconds
	}
	lasting := j.generations >= soupGenerations || grown
	j.credit, j.unpriced = j.allowance(n, thin, lasting)-moving*float64(j.Bytes()), 0
	if j.credit >= warmGenerations*j.perGeneration && j.change(ctx) {
		small, _ := j.tree.Squares()
		j.perSquare, j.tree.Turn = j.perGeneration/float64(max(small, 1)), 0
	}
}

const longestTurn = float64(hashlife.LongestTurn) / float64(time.Second)

// reconsider looks at a tree that is out of credit. The life may have grown, so that tiles
// would take longer than was thought.
func (j *Jumper) reconsider(ctx context.Context, n int64, pending float64) {
	small, _ := j.tree.Squares()
	now := j.perSquare * float64(small)
	j.earn(j.unpriced * max(now-j.perGeneration, 0) / 2)
	j.perGeneration, j.unpriced = now, 0
	if j.credit+pending*j.perGeneration >= 0 {
		return
	}
	// The move back is worth it only once the tree has lost as much as that takes.
	bytes := Unfolded(j.tree)
	if j.credit+thinByteSeconds*float64(bytes)/2 > 0 {
		return
	}
	if bytes < j.config.Budget.Limit()/2 && j.change(ctx) {
		j.nextTrial = 2 * j.elapsed
		return
	}
	j.credit = max(j.allowance(n, true, true), longestTurn)
}

// Unfolded returns about the least memory that the cells of a tree would take as tiles.
func Unfolded(tree *hashlife.Store) int64 {
	small, large := tree.Squares()
	return bytesAsTiles(small, large, tree.Area)
}

// UnfoldedIn is [Unfolded] for the cells in an area.
func UnfoldedIn(tree *hashlife.Store, area plane.Rect) int64 {
	small, large := tree.SquaresIn(area)
	return bytesAsTiles(small, large, area)
}

func bytesAsTiles(small, large int64, area plane.Rect) int64 {
	const most, largeBytes = 1 << 40, 256 * 256 / 8
	bytes := min(min(small, most)*sparse.LiveBytes, min(large, most)*largeBytes)
	return int64(min(float64(bytes), float64(area.Rows)*float64(area.Columns)/8))
}

var errIrregular = errors.New("the tree is no smaller than the tiles")

// change moves the cells to the other store, and reports whether it could.
func (j *Jumper) change(ctx context.Context) bool {
	to, stop := j.tiles, ctx.Err
	if !j.onTree() {
		most := max(min(spareBytes, j.config.Budget.Limit()/2), j.Bytes()/8)
		to, stop = j.theTree(), func() error {
			if j.tree.Bytes() > most {
				return errIrregular
			}
			return ctx.Err()
		}
	} else if need, limit := Unfolded(j.tree), j.config.Budget.Limit(); need > limit {
		return false
	} else if j.Bytes() > limit/editShare {
		j.tree.Compact()
	}
	if store.Transfer(to, j.Store, j.config.Area, plane.Point{}, stop) != nil {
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
	j.credit = max(trustSeconds, warmGenerations*j.perGeneration)
}

// Set implements [store.Store].
func (j *Jumper) Set(row, column int, alive bool) error {
	if !j.onTree() {
		return j.tiles.Set(row, column, alive)
	}
	cell := plane.Rect{Top: row, Left: column, Rows: 1, Columns: 1}
	return j.edit(context.Background(), cell, func() error { return j.Store.Set(row, column, alive) })
}

// Write implements [store.Store].
func (j *Jumper) Write(area plane.Rect, from plane.Bitmap) error {
	return j.edit(context.Background(), area, func() error { return j.Store.Write(area, from) })
}

// Fill implements [store.Store].
func (j *Jumper) Fill(ctx context.Context, area plane.Rect, soup store.Soup) error {
	return j.edit(ctx, area, func() error { return j.Store.Fill(ctx, area, soup) })
}

// editShare bounds what edits may add to a tree, as a share of the memory limit.
const editShare = 32

// edit makes a change to an area, which may be made twice. Edited cells take more memory in a
// tree than in tiles, and a move needs room for both. So the cells go back to tiles early: once
// the edits may have added as much as the tiles would take, or a small share of the limit.
func (j *Jumper) edit(ctx context.Context, area plane.Rect, apply func() error) error {
	if j.onTree() {
		j.edited = min(j.edited+j.tree.Need(area), math.MaxInt64/4)
		if share := j.config.Budget.Limit() / editShare; j.edited > max(j.nextCheck, min(j.Bytes(), share)) {
			j.nextCheck = j.edited + j.edited/2
			if j.edited > min(Unfolded(j.tree), share) {
				j.change(ctx)
			}
		}
	}
	err := apply()
	if err != nil && j.onTree() && j.change(ctx) {
		return apply()
	}
	return err
}

// Need implements [store.Store].
func (j *Jumper) Need(area plane.Rect) int64 { return j.tiles.Need(area) }

// Copy implements [store.Store].
func (j *Jumper) Copy(from store.Store) error {
	original := from.(*Jumper)
	if j.onTree() != original.onTree() {
		j.Store.Clear()
		j.change(context.Background())
	}
	j.account = original.account
	err := j.Store.Copy(original.Store)
	if err != nil && j.onTree() && Unfolded(original.tree) <= j.config.Budget.Limit() { // tiles may take less
		j.Clear()
		return store.Transfer(j.tiles, original.tree, j.config.Area, plane.Point{}, nil)
	}
	return err
}

// Clear implements [store.Store].
func (j *Jumper) Clear() {
	j.Store.Clear()
	j.Store, j.account = j.tiles, account{}
}
