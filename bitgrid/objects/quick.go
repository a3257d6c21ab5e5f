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
// A quick run gives no lifespan. So one that lasts to Options.LongerThan hands its cells over to a copy of the grid, which finds that.
// A pattern that is not shown to settle in either way begins again on its grid. Growth is seen only there.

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
	if options.Detail || options.Rules || options.Progress != nil || options.MaxPopulation > 0 || s.Edges != space.Open || s.unit != 1 || max(box.Rows, box.Columns) > mostStart || !s.hasArray() {
		return Result{}, nil
	}
	limit := min(options.Generations, old)
	needsLifespan := options.LongerThan != nil && *options.LongerThan-first < limit // if it lasts to the limit
	if needsLifespan {
		limit = *options.LongerThan - first
	}
	r.start(grid, box)
	switch outcome := r.run(int(limit)); {
	case outcome == settles:
		return Result{Settled: true, Objects: s.objects()}, nil
	case outcome == givesUp || !needsLifespan:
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
	r.words, _ = grid.ReadRows(box, r.words) // the box is too small for this to fail
	box.Top, box.Left = tilearray.Middle-box.Rows/2, tilearray.Middle-box.Columns/2
	r.array.AddBitmap(space.Bitmap{Rect: box, Stride: space.WordsFor(box.Columns), Cells: r.words})
}

// An outcome is how a quick run stands.
type outcome int

const (
	goesOn  outcome = iota // with all its cells in the array or among the ships
	settles                // with its objects in the checker's groups
	givesUp
)

// run advances by whole strides, to an age of at most limit, unless it settles or gives up first.
func (r *quickRun) run(limit int) outcome {
	population, equal, earliest, due := 0, 0, 0, firstDoubling
	for r.age+shortStride <= limit {
		r.age += r.array.Advance(shortStride)
		r.array.TakeOut(r.takeOut)
		if !r.guardShips() || population >= mostAwake || r.failed() {
			return givesUp
		}
		equal++
		if now := r.array.AwakePopulation(); now != population {
			equal, population = 0, now
		}
		switch {
		case r.array.Asleep():
			if r.age < earliest || !r.shipsAreLeaving() {
				continue
			}
			if r.checkIslands() {
				return settles
			}
		case equal >= equalSamples && r.age >= earliest || r.age >= due || r.array.Outgrown():
			out := len(r.ships)
			r.takeOutClusters()
			if r.guardShips() && len(r.ships) > out && !r.array.Outgrown() {
				continue
			}
		default:
			continue
		}
		if r.check() {
			return settles
		}
		if !r.guardShips() || r.array.Outgrown() {
			return givesUp
		}
		earliest, due = r.age+r.age/8, max(due, 2*r.age)
	}
	return goesOn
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
