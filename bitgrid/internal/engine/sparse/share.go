package sparse

import (
	"lifeboard/bitgrid/internal/space"
	"lifeboard/bitgrid/internal/sys/workers"
)

const (
	// TilesForWorker is how many awake tiles justify one more worker.
	TilesForWorker = 1024
	// shardsEach is the number of shards for each worker, so that all finish together.
	shardsEach = 16
	mostShards = 1 << 12
	// The workers are chosen again once each tile has been computed so many times, on average.
	reviewPasses = 32
	// squareShift is the logarithm of the side of a shard's squares, in tiles.
	squareShift = 5
	// cachedTiles is the most awake tiles that need no prefetching.
	cachedTiles = 2000
)

// A scale holds the sizes that only large patterns reach. Tests make them small.
type scale struct {
	tilesForWorker    int
	squareShift       uint
	cachedTiles       int
	fewTilesForRepeat int64
}

var fullScale = scale{TilesForWorker, squareShift, cachedTiles, fewTilesForRepeat}

// chooseWorkers finds the numbers of workers and of shards that suit the awake tiles.
func (s *Store) chooseWorkers() {
	if s.workerCount = workers.Count(s.config.Workers, mostShards/shardsEach, s.Awake()/s.tilesForWorker); s.workerCount == 1 {
		s.reshard(1)
	} else if len(s.shards) < shardsEach*s.workerCount {
		s.reshard(shardsEach * s.workerCount)
	}
	s.nextReview = s.Computed + reviewPasses*s.tileCount()
}

// reshard deals the tiles to some number of shards.
func (s *Store) reshard(count int) {
	if count == len(s.shards) {
		return
	}
	old := s.shards
	s.shards = make([]*shard, count)
	for id := range s.shards {
		s.shards[id] = &shard{store: s, id: int16(id)}
	}
	var extent space.Rect
	for _, h := range old {
		for _, t := range h.all {
			owner := s.shardOf(t.Place)
			t.shard = owner.id
			owner.insert(t)
		}
		for _, t := range h.awake {
			owner := s.shards[tileOf(t).shard]
			owner.awake = append(owner.awake, t)
		}
		extent = extent.Union(h.extent)
		s.pool.put(h.spare)
	}
	s.shards[0].extent = extent
}
