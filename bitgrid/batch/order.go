package batch

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	// mostChunks may wait for a slow one before them.
	mostChunks = 256
	// Quick soups go into one chunk, up to so many and for about so long.
	mostSoups, chunkTime = 64, time.Millisecond
	// Those that run side by side need larger chunks, since lanes fall idle at the end of each.
	// So only chunksInLanes for each worker may wait.
	mostInLanes, timeInLanes, chunksInLanes = 1024, 16 * time.Millisecond, 4
)

// A pace bounds the work that is under way.
type pace struct {
	workers int
	backlog int // the chunks that may wait for their report
	most    int // tasks in a chunk
	time    time.Duration
}

// paceFor returns a pace with about room outcomes waiting.
func paceFor(workers, room int, inLanes bool) pace {
	p := pace{workers: min(workers, room), backlog: mostChunks, most: mostSoups, time: chunkTime}
	if inLanes {
		p.backlog, p.most, p.time = chunksInLanes*p.workers, mostInLanes, timeInLanes
	}
	p.backlog = min(p.backlog, room)
	p.most = min(p.most, room/p.backlog)
	return p
}

// A chunk is some tasks that one goroutine does, each in the place of its result.
type chunk[T any] struct {
	results []Outcome[T]
	running int // how many goroutines are at work
	done    chan struct{}
	size    *atomic.Int64 // of the next chunk, for universes of the size that it has
}

// A pipeline does tasks on several goroutines, and reports their results in order. It stops at the first task that its context interrupts.
type pipeline[T any] struct {
	pace
	ctx       context.Context
	group     *errgroup.Group
	newWorker func() *worker[T]

	held             []Task // the first, until it is known how many workers they need
	running, started int
	filling          *chunk[T]
	size             *atomic.Int64 // of the next chunk
	sides            [2]int        // of the last task
	waiting, pending chan *chunk[T]
	reported         sync.Pool
}

func newPipeline[T any](ctx context.Context, pace pace, newWorker func() *worker[T], report func([]Outcome[T]) error) *pipeline[T] {
	p := &pipeline[T]{pace: pace, newWorker: newWorker, size: new(atomic.Int64), waiting: make(chan *chunk[T], 2*pace.workers), pending: make(chan *chunk[T], pace.backlog)}
	p.group, p.ctx = errgroup.WithContext(ctx)
	p.reported.New = func() any { return new(chunk[T]) }
	p.group.Go(func() error { return p.collect(report) })
	return p
}

// add takes a task, and reports whether the batch goes on.
func (p *pipeline[T]) add(task *Task) bool {
	if p.running > 0 {
		return p.put(task)
	}
	p.held = append(p.held, *task)
	return len(p.held) < p.workers || p.release()
}

func (p *pipeline[T]) release() bool {
	held := p.held
	p.held, p.running = nil, len(held)
	for i := range held {
		if !p.put(&held[i]) {
			return false
		}
	}
	return true
}

// put adds a task to a chunk. One that has a Start ends its chunk.
func (p *pipeline[T]) put(task *Task) bool {
	if sides := [2]int{task.Rows, task.Columns}; sides != p.sides { // and so the time of a task is unknown
		if p.filling != nil && !p.send() {
			return false
		}
		p.sides, p.size = sides, new(atomic.Int64)
	}
	if p.filling == nil {
		p.filling = p.reported.Get().(*chunk[T])
		p.filling.running, p.filling.done, p.filling.size = p.running, make(chan struct{}), p.size
	}
	p.filling.results = append(p.filling.results, Outcome[T]{Task: *task})
	hasRoom := int64(len(p.filling.results)) < p.size.Load() && task.Start == nil
	return hasRoom || p.send()
}

func (p *pipeline[T]) send() bool {
	if p.started < p.running {
		p.started++
		p.group.Go(func() error {
			p.work(p.newWorker())
			return nil
		})
	}
	select {
	case p.pending <- p.filling:
		p.waiting <- p.filling
	case <-p.ctx.Done():
	}
	p.filling = nil
	return p.ctx.Err() == nil
}

// close waits for the last report.
func (p *pipeline[T]) close() error {
	if p.held != nil {
		p.release()
	}
	if p.filling != nil {
		p.send()
	}
	close(p.pending)
	close(p.waiting)
	return p.group.Wait()
}

// work does chunks, and says how large the next should be.
func (p *pipeline[T]) work(w *worker[T]) {
	for c := range p.waiting {
		start, n := time.Now(), int64(len(c.results))
		w.doChunk(p.ctx, c.results, c.running)
		c.size.Store(min(n*int64(p.time)/int64(time.Since(start)+1), 2*n, int64(p.most)))
		close(c.done)
	}
}

// collect reports the results of chunks. It joins small ones that are ready together.
func (p *pipeline[T]) collect(report func([]Outcome[T]) error) error {
	ready := new(chunk[T])
	for c := range p.pending {
		if len(ready.results) > 0 && !isClosed(c.done) || len(ready.results) >= min(p.backlog, mostSoups) {
			if err := report(ready.results); err != nil {
				return err
			}
			ready.results = ready.results[:0]
		}
		<-c.done
		if p.ctx.Err() != nil {
			break
		}
		if len(ready.results) == 0 {
			ready, c = c, ready
		} else {
			ready.results = append(ready.results, c.results...)
		}
		clear(c.results[:cap(c.results)]) // so that their cells are freed
		c.results = c.results[:0]
		p.reported.Put(c)
	}
	if len(ready.results) == 0 {
		return p.ctx.Err()
	}
	return errors.Join(report(ready.results), p.ctx.Err())
}

func isClosed(done <-chan struct{}) bool {
	select {
	case <-done:
		return true
	default:
		return false
	}
}
