package sparse

import (
	"math/bits"

	"golang.org/x/sys/cpu"

	"lifeboard/bitgrid/internal/engine/store"
	"lifeboard/bitgrid/internal/kernel"
	"lifeboard/bitgrid/internal/space"
)

// A shard is a part of the tiles, which one worker at a time advances, wakes, makes and links.
// It only reads the cells of other shards. What it would change in them waits until the workers have finished.
//
// The plane is cut into squares of many tiles, which a hash deals to the shards. With one worker, or few awake tiles, there is one shard.
type shard struct {
	store *Store
	id    int16
	table
	spare  []*tile    // from the pool
	extent space.Rect // of the places that it has made tiles at

	awake    []*kernel.Tile // for the next pass
	computed []*kernel.Tile // in this pass, or the last
	emptied  []*tile        // that may be removed, and wait because they are linked to another shard
	foreign  []link         // that lead out of the shard, and wait
	unmade   []link         // to tiles that there was no memory for; no pass can begin without them
	shortage error          // of the last of those
	growth   [passLength]store.Counts
	_        cpu.CacheLinePad
}

// A link is a tile and a direction from it.
type link struct {
	from      *tile
	direction int
}

// end returns the place that it leads to, unless a wall is in the way.
func (l link) end(s *Store) (space.Place, bool) {
	step := kernel.Steps[l.direction]
	return s.Beside(l.from.Place, 1+step.Row, 1+step.Column)
}

// mostSpare is how many unused tiles a shard keeps from the others.
const mostSpare = 1024

func (s *Store) shardOf(at space.Place) *shard {
	if len(s.shards) == 1 {
		return s.shards[0]
	}
	i, _ := bits.Mul64(hashOf(space.Place{Row: at.Row >> s.squareShift, Column: at.Column >> s.squareShift}), uint64(len(s.shards)))
	return s.shards[i]
}

// tileAt returns the tile at a place of the shard, which it makes if need be.
func (h *shard) tileAt(at space.Place) (t *tile, err error) {
	if t := h.find(at); t != nil {
		return t, nil
	}
	if len(h.spare) == 0 {
		if h.spare, err = h.store.pool.take(h.spare); err != nil {
			return nil, err
		}
	}
	t = h.spare[len(h.spare)-1]
	h.spare, *t = h.spare[:len(h.spare)-1], blank
	t.Near[kernel.Itself], t.Place, t.shard = &t.Tile, at, h.id
	if h.store.Edges != space.Open {
		h.store.fit(t)
	}
	if !h.extent.Holds(at.Row, at.Column) {
		h.extent = h.extent.Union(at.Square(0))
	}
	h.insert(t)
	return t, nil
}

// removeIfDead takes a tile that was dead, with its halo, in the phase that this pass reads. It removes it if that holds in
// the other phase too. A neighbour may have yet to overwrite that phase: if it then changes at this side, it makes the tile anew.
func (h *shard) removeIfDead(t *tile, othersBusy bool) {
	// A tile with counts has had live cells within the last pass, and is about to be woken.
	if t.woken == h.store.next || t.lists != 0 || h.store.counting && t.counts != blank.counts {
		return
	}
	for _, other := range t.Near {
		if othersBusy && other != noTile && tileOf(other).shard != h.id {
			h.emptied = append(h.emptied, t) // that neighbour may be being written
			return
		}
	}
	if t.hasLiveHalo(1 - h.store.phase) {
		return
	}
	for direction, other := range t.Near[:kernel.Itself] {
		if other != noTile {
			other.Near[opposite(direction)] = noTile
		}
	}
	h.delete(t)
	if h.spare = append(h.spare, t); len(h.spare) > mostSpare {
		h.store.pool.put(h.spare[mostSpare/2:])
		h.spare = h.spare[:mostSpare/2]
	}
}

// wake puts a tile of the shard on the list for the next pass.
func (h *shard) wake(t *tile) {
	if t.woken != h.store.next {
		t.woken, h.awake = h.store.next, append(h.awake, &t.Tile)
	}
}

// follow wakes the tile that a link leads to, which it finds or makes if need be. It does nothing at a wall.
// The link waits if a shard is given and the tile is in another, or if there is no memory for the tile.
func (s *Store) follow(l link, within *shard) {
	at, open := l.end(s)
	if !open {
		return
	}
	owner := s.shardOf(at)
	if within != nil && owner != within {
		within.foreign = append(within.foreign, l)
		return
	}
	to := l.from.Near[l.direction]
	if to == noTile {
		made, err := owner.tileAt(at)
		if err != nil {
			owner.unmade, owner.shortage = append(owner.unmade, l), err
			return
		}
		to = &made.Tile
		l.from.Near[l.direction], to.Near[opposite(l.direction)] = to, &l.from.Tile
	}
	owner.wake(tileOf(to))
}

// wakeAround wakes the tiles in some directions from one, between passes.
func (s *Store) wakeAround(t *tile, directions kernel.Directions) {
	for ; directions != 0; directions &= directions - 1 {
		s.follow(link{t, bits.TrailingZeros16(uint16(directions))}, nil)
	}
}
