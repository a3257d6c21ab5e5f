// Package collective is what the processes that share a grid do together. One
// process alone is a group too, so its callers need not tell the cases apart.
package collective

import (
	"context"
	"errors"
	"fmt"
	"slices"
)

// A Cluster is how processes reach each other. bitgrid.Cluster describes it.
type Cluster interface {
	Rank() int
	Size() int
	Sum(values []uint64)
	Shift(words []uint64, to, from int) []uint64
}

// A Group is the processes of a cluster. All must call its methods, but for
// Rank, Size, Leads and Joined, in the same order.
type Group struct{ Cluster }

// Of returns the group of a cluster or, if that is nil, of this process alone.
func Of(cluster Cluster) Group {
	if cluster == nil {
		return Group{alone{}}
	}
	return Group{cluster}
}

type alone struct{}

func (alone) Rank() int                               { return 0 }
func (alone) Size() int                               { return 1 }
func (alone) Sum([]uint64)                            {}
func (alone) Shift(words []uint64, _, _ int) []uint64 { return words }

// Joined reports whether this process is part of a cluster, even one of one.
// What a cluster cannot do is refused whatever its size.
func (g Group) Joined() bool {
	_, single := g.Cluster.(alone)
	return !single
}

// Leads reports whether this process does what only one must.
func (g Group) Leads() bool { return g.Rank() == 0 }

// Total returns the sum of a number over all processes, modulo 2⁶⁴.
func (g Group) Total(n uint64) uint64 {
	if !g.Joined() {
		return n // and allocate nothing, several times a pass
	}
	values := []uint64{n}
	g.Sum(values)
	return values[0]
}

// Any reports whether something is so in any process.
func (g Group) Any(so bool) bool {
	if !g.Joined() {
		return so
	}
	var count uint64
	if so {
		count = 1
	}
	return g.Total(count) > 0
}

// Broadcast returns the text of the one process that has any.
func (g Group) Broadcast(text string) string {
	words := make([]uint64, g.Total(uint64(len(text))))
	for i := range len(text) {
		words[i] = uint64(text[i])
	}
	g.Sum(words)
	shared := make([]byte, len(words))
	for i, word := range words {
		shared[i] = byte(word)
	}
	return string(shared)
}

// Agree makes every process fail if any has, and be interrupted if any is.
func (g Group) Agree(err error) error {
	if !g.Any(err != nil) {
		return nil
	}
	anyInterrupted, first := g.Any(Interrupted(err)), g.firstFailure(err)
	switch {
	case anyInterrupted && !Interrupted(err):
		return errors.Join(err, fmt.Errorf("another process was interrupted: %w", context.Canceled))
	case err == nil:
		return errors.New(first)
	default:
		return err
	}
}

// firstFailure returns the error of the lowest rank that has one, of which there must be one.
func (g Group) firstFailure(err error) string {
	failed, text := make([]uint64, g.Size()), ""
	if err != nil {
		failed[g.Rank()] = 1
	}
	if g.Sum(failed); slices.Index(failed, 1) == g.Rank() {
		text = fmt.Sprintf("on rank %d: %v", g.Rank(), err)
	}
	return g.Broadcast(text)
}

// Interrupted reports whether an error comes from the end of a context.
func Interrupted(err error) bool {
	return errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded)
}
