package hashlife

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"time"

	"lifeboard/bitgrid/internal/engine/store"
	"lifeboard/bitgrid/internal/space"
	"lifeboard/bitgrid/internal/sys/workers"
)

// A jumpLength chooses how far to jump. Each jump is twice the last, while that is quick or gains speed.
// So the generation moves on every few seconds, and yet any can be reached.
type jumpLength struct {
	step        int           // the logarithm of the next jump, less firstStep
	age         uint64        // the generations since the cells were put in, or a jump was cut short
	spent, last time.Duration // on this jump so far, and on the one before
	repeats     int           // of this step
}

const (
	firstStep = 8
	// A jump that takes longer than quick is doubled only if the last doubling gained speed, or to
	// find out again after some repeats. One that takes longer than slow is halved.
	quick, slow = time.Second / 2, 20 * time.Second
	mostRepeats = 8
)

func (j *jumpLength) next(n int64) int { return min(firstStep+j.step, bits.Len64(uint64(n))-1) }

// Pending returns the generations of the jump that is next, or under way, when n generations are left.
func (s *Store) Pending(n int64) int64 { return 1 << s.next(n) }

func (j *jumpLength) jumped(step int) {
	j.age += 1 << step
	took := j.spent
	j.spent = 0
	if step != firstStep+j.step {
		j.age = 0 // or no later jump would ever line up
		return
	}
	gained := j.repeats == 0 && took < j.last*3/2
	j.repeats++
	switch {
	case took > slow && !gained && j.step > 0:
		j.step, j.repeats = j.step-1, 1
	case j.age%(2<<step) == 0 && (took < quick || gained || j.repeats >= mostRepeats):
		j.step, j.repeats = j.step+1, 0 // only where the results of shorter jumps line up with it
	}
	j.last = took
}

// mostCells bounds the population, so that no count overflows. A tree of mostCellsLevel has so many cells in all.
const mostCells, mostCellsLevel = 1 << 62, 31

var (
	errTooFar  = fmt.Errorf("the pattern has moved more than 2^%d cells from the origin", maxLevel-1)
	errTooMany = errors.New("the population has passed 2^62")
	errStatic  = errors.New("the jump has passed the static generation")
)

// Advance implements [store.Store].
func (s *Store) Advance(_ context.Context, n int64, watch store.Watch) (advanced int64, static bool, err error) {
	start := time.Now()
	s.deadline = start.Add(s.CallTime)
	if s.workers > 1 && s.spent < timeForHelper {
		s.deadline = start.Add(min(s.CallTime, timeForHelper))
	}
	if watch.Counts != nil {
		n = 1
	}
	s.parity = 0
	if watch.Odd && s.rule.Flashes() {
		s.parity = fromOdd
	}
	s.prepare(baseLevel, s.deadline)
	if err := s.wall(); err != nil {
		return 0, false, err
	}
	step, before, after := s.next(n), s.tree, s.tree
	var split [2]tree
	if watch.Static {
		err = s.try(func() { static = s.still(s.tree) })
	}
	if err == nil && !static {
		after, split, err = s.jump(step, watch.Static)
	}
	s.spent += time.Since(start)
	switch {
	case errors.Is(err, errTime):
		if s.Edges == space.Open && !s.rule.Flashes() {
			s.choose(time.Since(start))
		}
		return 0, false, nil
	case err != nil && step == 0:
		return 0, false, err
	case err != nil: // a shorter jump may get there, or nearer
		s.step, s.spent = step-1-firstStep, 0
		return 0, false, nil
	case static:
		advanced = 1
	default:
		advanced = 1 << step
		s.set(after)
		s.split = split
	}
	s.jumped(step)
	if watch.Counts != nil {
		counts := store.Counts{Population: s.Population()}
		if watch.Changes {
			counts.Changes = distance(s.table, s.tree, s.table, before)
		}
		watch.Counts(counts)
	}
	return advanced, static, nil
}

// jump returns the tree 2^step generations on.
func (s *Store) jump(step int, watchStatic bool) (after tree, split [2]tree, err error) {
	passed := false
	err = s.try(func() {
		level := max(s.level+2, step+3) // nothing can spread past its middle half
		var room tree
		switch {
		case s.inPairs:
			room, after, split = s.jumpInPairs(level, step)
		case s.Edges == space.Torus:
			room = s.repeated(s.tree, level)
			after = s.oneCopy(tree{s.advanceTogether(room, step, (*worker).advance), level - 1})
		default:
			room = s.padded(s.tree, level)
			after = s.trimmed(tree{s.advanceTogether(room, step, (*worker).advance), level - 1})
		}
		passed = watchStatic && step > 0 && !s.halted() && s.still(after)
		if s.halted() && len(s.inProgress) > 0 {
			s.inProgress = append(s.inProgress, room.root)
		}
	})
	switch {
	case err != nil:
	case passed:
		err = errStatic
	case after.level > maxLevel:
		err = errTooFar
	case after.level > mostCellsLevel && s.newMeasurer().of(after.root, after.level).population >= mostCells:
		err = errTooMany
	}
	return after, split, err
}

// timeForHelper is the time that a jump must have taken for each worker that helps with it.
const timeForHelper = time.Millisecond / 2

// advanceTogether returns the result of a tree's root.
func (s *Store) advanceTogether(t tree, step int, advance func(w *worker, roots, results []ref, level, step int)) ref {
	count := workers.Count(s.workers, s.mostWorkers, 1+int(min(max(s.spent, s.last)/timeForHelper, math.MaxInt16)))
	root, results := []ref{t.root}, make([]ref, count)
	for len(s.helpers) < count-1 {
		s.helpers = append(s.helpers, &worker{table: s.table, rule: s.rule, kernel: s.kernel})
	}
	team := append([]*worker{&s.worker}, s.helpers[:count-1]...)
	for _, w := range team {
		w.parity = s.parity
		w.prepare(t.level, s.deadline)
	}
	s.shared = count > 1
	workers.Share(count, count, func(worker, job int) { advance(team[worker], root, results[job:job+1], t.level, step) })
	s.shared = false
	for _, w := range team[1:] {
		s.inProgress, w.inProgress = append(s.inProgress, w.inProgress...), w.inProgress[:0]
	}
	return results[0]
}

// still reports whether no cell of a tree changes in the next generation.
func (s *Store) still(t tree) bool {
	if s.Edges == space.Torus {
		t = s.repeated(t, t.level+1)
	} else {
		t = s.padded(t, t.level+1)
	}
	return s.isStill(t.root, t.level)
}

// wall frames a grid with hard edges, unless that has been done.
func (s *Store) wall() error {
	if s.walled || s.Edges != space.Hard {
		return nil
	}
	var root ref
	err := s.try(func() {
		square := s.rect(s.level)
		top, left := -1-square.Top, -1-square.Left
		root = s.withWalls(wallJob{s.root, s.level, [2][2]int{{top, top + s.Area.Rows + 1}, {left, left + s.Area.Columns + 1}}}, map[wallJob]ref{})
	})
	if err == nil {
		s.root, s.walled = root, true
	}
	return err
}

// A wallJob is a square, and the two rows and two columns of it that are to be walls, or -1.
type wallJob struct {
	ref
	level int
	lines [2][2]int
}

func (w *worker) withWalls(job wallJob, done map[wallJob]ref) (result ref) {
	var walls [2]uint32
	crossed := false
	for axis := range job.lines {
		for i, line := range job.lines[axis] {
			if line < 0 || line >= 1<<job.level {
				job.lines[axis][i] = -1
			} else {
				walls[axis], crossed = walls[axis]|1<<line, true
			}
		}
	}
	switch {
	case !crossed:
		return job.ref
	case done[job] != 0 || w.halted():
		return done[job]
	case job.level == leafLevel:
		result = w.intern(&leaf{w.leafOf(job.ref).rows, walls[0], walls[1]})
	default:
		q, half := w.quartersOf(job.ref), 1<<(job.level-1)
		for i := range q {
			rows, columns := job.lines[0], job.lines[1]
			q[i] = w.withWalls(wallJob{q[i], job.level - 1, [2][2]int{{rows[0] - i/2*half, rows[1] - i/2*half}, {columns[0] - i%2*half, columns[1] - i%2*half}}}, done)
		}
		result = w.join(q[0], q[1], q[2], q[3])
	}
	done[job] = result
	return result
}
