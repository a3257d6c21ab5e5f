package objects

import (
	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/engine/tilearray"
	"lifeboard/bitgrid/internal/kernel"
	"lifeboard/bitgrid/internal/space"
)

// A small pattern on the open plane is first run in a [tilearray.Array], which is faster than a grid. After each stride:
//
//  1. Each known spaceship that is alone in its tiles is taken out. See ships.go.
//  2. If all tiles are asleep, and those ships are leaving, the islands are looked up. That settles most soups. See islands.go.
//  3. If the population of the awake tiles is steady, or they have reached the array's border, the cells are sorted into
//     clusters, and the spaceships among those are taken out. If there are none, the settle check runs.
//
// A pattern that is not shown to settle in this way begins again on its grid.

// A quickRun is a pattern in an array, with the spaceships that have been taken out.
type quickRun struct {
	*checker
	array   *tilearray.Array
	age     int
	ships   []ship
	islands map[tilearray.Shape]*form

	cells []space.Point
	words []uint64
}

const (
	// mostStart is the longest side of a pattern that is run in an array.
	mostStart = 256
	// mostAwake is the population of the awake tiles at which a run gives up.
	mostAwake = 4096
	// From firstDoubling on, step 3 is also taken whenever the age has doubled.
	firstDoubling = 8192
)

// countQuickly is [Count] for a pattern that settles in a quick run. It leaves the grid as it is.
func (s *checker) countQuickly(grid *bitgrid.Grid, options Options) (Result, error) {
	box, first, r := grid.Bounds(), grid.Generation(), &s.quick
	if options.Detail || options.Rules || options.Progress != nil || s.Edges != space.Open || s.unit != 1 || max(box.Rows, box.Columns) > mostStart || !s.hasArray() {
		return Result{}, nil
	}
	limit := min(options.Generations, old)
	needsLifespan := options.LongerThan != nil && *options.LongerThan-first < limit // if it lasts to the limit
	if needsLifespan {
		limit = *options.LongerThan - first
	}
	r.start(grid, box)
	switch settled, whole := r.run(int(limit)); {
	case settled:
		return Result{Settled: true, Objects: s.objects()}, nil
	case !whole || !needsLifespan:
		return Result{}, nil
	}
	later, err := grid.Clone()
	if err != nil {
		return Result{}, err
	}
	defer later.Clear()
	later.Clear()
	r.takeClusters()
	if err := draw(later, r.cells); err != nil {
		return Result{}, err
	}
	later.SetGeneration(first + int64(r.age))
	return s.count(later, Options{Generations: options.Generations - int64(r.age), LongerThan: options.LongerThan})
}

// hasArray reports whether the checker has an array, which it makes if that is small beside the memory limit.
func (s *checker) hasArray() bool {
	if s.quick.array == nil && 2*tilearray.Bytes <= s.mostIdle() {
		k := kernel.Find(s.config.Kernel)
		s.quick = quickRun{checker: s, array: tilearray.New(k, k.Rule(s.config.Rule.String())), islands: map[tilearray.Shape]*form{}}
		s.grow(tilearray.Bytes)
	}
	return s.quick.array != nil
}

// start puts the cells in a box of a grid in the middle of the array.
func (r *quickRun) start(grid *bitgrid.Grid, box space.Rect) {
	r.array.Clear()
	r.age, r.ships = 0, r.ships[:0]
	r.words, _ = grid.ReadRows(box, r.words) // which are too few to be refused
	box.Top, box.Left = tilearray.Middle-box.Rows/2, tilearray.Middle-box.Columns/2
	r.array.AddBitmap(space.Bitmap{Rect: box, Stride: space.WordsFor(box.Columns), Cells: r.words})
}

// run goes on until the pattern has settled, or for nearly up to an age. In that case it reports that the pattern is whole.
func (r *quickRun) run(limit int) (settled, whole bool) {
	population, equal, earliest, due := 0, 0, 0, firstDoubling
	for r.age+shortStride <= limit {
		r.age += r.array.Advance(shortStride)
		if r.array.TakeOut(r.takeOut); !r.guardShips() || population >= mostAwake || r.failed() {
			return false, false
		}
		equal++
		if now := r.array.AwakePopulation(); now != population {
			equal, population = 0, now
		}
		switch out := len(r.ships); {
		case r.array.Asleep():
			if r.age < earliest || !r.shipsAreLeaving() {
				continue
			}
			settled = r.checkIslands() || r.check()
		case equal >= equalSamples && r.age >= earliest || r.age >= due || r.array.Outgrown():
			if r.takeOutClusters(); r.guardShips() && len(r.ships) > out && !r.array.Outgrown() {
				continue
			}
			settled = r.check()
		default:
			continue
		}
		if earliest, due = r.age+r.age/8, max(due, 2*r.age); settled || !r.guardShips() || r.array.Outgrown() {
			return settled, false
		}
	}
	return false, true
}

// takeClusters empties the array. It lists its clusters and then the ships, as r.found and together as r.cells. It returns how many cells the array had.
func (r *quickRun) takeClusters() (inArray int) {
	r.cells, r.found = r.cells[:0], r.found[:0]
	add := func(all []space.Point) { r.cells, r.found = all, append(r.found, all[len(r.cells):]) }
	clusters, _ := r.array.TakeClusters(reach)
	for _, cluster := range clusters {
		add(cluster.AppendCells(r.cells))
	}
	inArray = len(r.cells)
	for i := range r.ships {
		add(r.ships[i].appendAt(r.cells, r.age-r.ships[i].since))
	}
	return inArray
}

// check is the settle check.
func (r *quickRun) check() bool {
	inArray := r.takeClusters()
	r.setGroups(r.found)
	settled, _ := r.checkGroups(shortStride)
	if !settled {
		r.array.Add(r.cells[:inArray])
	}
	return settled
}
