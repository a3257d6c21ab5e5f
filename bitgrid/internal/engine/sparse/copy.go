package sparse

import (
	"slices"

	"lifeboard/bitgrid/internal/engine/store"
)

// Copy implements [store.Store]. It keeps both phases, the links and the lists, so that what sleeps goes on sleeping.
func (s *Store) Copy(from store.Store) (err error) {
	original := from.(*Store)
	s.empty()
	s.reshard(len(original.shards))
	s.pool.expected = int(original.tileCount())
	for i, h := range s.shards {
		tiles := len(original.shards[i].all)
		for h.spare = slices.Grow(h.spare, max(tiles-len(h.spare), 0)); len(h.spare) < tiles; {
			if h.spare, err = s.pool.take(h.spare); err != nil {
				return err
			}
		}
	}
	for i, h := range s.shards {
		left := len(h.spare) - len(original.shards[i].all)
		h.all, h.spare = append(h.all, h.spare[left:]...), h.spare[:left]
	}
	for i, h := range s.shards {
		h.copy(original.shards[i])
	}
	again, computed := s.again, s.Computed
	for _, t := range original.again {
		again = append(again, s.copyOf(t))
	}
	s.schedule, s.workerCount = original.schedule, original.workerCount
	s.again, s.Computed, s.nextReview = again, computed, computed+s.nextReview-s.Computed
	return nil
}

// copyOf returns the tile that has the same shard and index as one of another store.
func (s *Store) copyOf(t *tile) *tile { return s.shards[t.shard].all[t.index] }

// copy takes on another shard, for whose tiles it has room.
func (h *shard) copy(from *shard) {
	s := h.store
	for i, t := range h.all {
		*t = *from.all[i]
		for direction, other := range t.Near {
			if other != noTile {
				t.Near[direction] = &s.copyOf(tileOf(other)).Tile
			}
		}
	}
	h.resize(len(from.entries))
	for i, e := range from.entries {
		if h.entries[i] = e; e.tile != nil {
			h.entries[i].tile = h.all[e.tile.index]
		}
	}
	for _, t := range from.awake {
		h.awake = append(h.awake, &s.copyOf(tileOf(t)).Tile)
	}
	for _, l := range from.unmade {
		h.unmade = append(h.unmade, link{s.copyOf(l.from), l.direction})
	}
	h.extent, h.shortage = from.extent, from.shortage
}
