// Package auto is the chooser. It holds a universe in whichever engine suits it, and moves the
// cells to another as the universe changes. Above it, only the names of the two
// algorithms are known.
//
//  1. Of the engines that do not jump, it takes the first that can hold the universe.
//  2. Where dense and sparse tiles both can, it changes between them by their memory and by the
//     work that each would do. See tiles.go.
//  3. Where HashLife can too, and the engine is not small, it changes between the two by the clock. See jump.go.
//  4. In any engine that does not jump, a [cycle.Skipper] passes over whole periods once the universe repeats.
package auto

import (
	"context"

	"lifeboard/bitgrid/internal/engine/cycle"
	"lifeboard/bitgrid/internal/engine/dense"
	"lifeboard/bitgrid/internal/engine/hashlife"
	"lifeboard/bitgrid/internal/engine/seams"
	"lifeboard/bitgrid/internal/engine/small"
	"lifeboard/bitgrid/internal/engine/store"
	"lifeboard/bitgrid/internal/space"
)

// The algorithms, as users name them.
const (
	Either   = "auto"
	Tiles    = "tiles"
	HashLife = "hashlife"
)

// engines are in order of preference.
var engines = []*store.Engine{&small.Engine, &eitherTiles, &dense.Engine, &hashlife.Engine}

// The engine for other grids keeps its cells in one of those.
func init() {
	engines = append(engines, new(seams.Over(func(plain store.Config) store.Store { return first(plain, false).New(plain) })))
}

// first returns the first engine that holds a universe and jumps, or does not. There may be none that jumps.
func first(config store.Config, jumps bool) *store.Engine {
	for _, e := range engines {
		if e.Jumps == jumps && e.Holds(config) {
			return e
		}
	}
	return nil
}

// move puts the cells of the store in use into an empty one, which takes its place. It reports whether it could.
func move(from *store.Store, to store.Store, config store.Config, stop func() error) bool {
	if store.Transfer(to, *from, config.Area, space.Point{}, stop) != nil {
		return false
	}
	(*from).Clear()
	*from = to
	return true
}

// A Store is a [store.Store] that passes each call to the engine in use.
type Store struct {
	store.Store // the one in use; any other is empty
	config      store.Config
	skipper     cycle.Skipper
	population  int64 // if it is known, and otherwise 0

	tiles store.Store     // nil unless it may change between tiles and the tree
	tree  *hashlife.Store // nil until it is needed
	timing
}

// New returns a store of dead cells.
func New(config store.Config, algorithm string) *Store {
	engine, jumping := first(config, false), first(config, true)
	if algorithm == HashLife && jumping != nil {
		engine = jumping
	}
	s := &Store{Store: engine.New(config), config: config, skipper: cycle.NewSkipper(engine, config)}
	s.tree, _ = s.Store.(*hashlife.Store)
	if jumping != nil && algorithm != Tiles && engine.FingerprintStride >= store.TileStride { // a shorter one finds cycles sooner than the tree
		s.tiles = s.Store
	}
	return s
}

// Jumps implements [store.Jumper], for the engine in use.
func (s *Store) Jumps() bool { return s.tree != nil && s.Store == store.Store(s.tree) }

// Advance implements [store.Store].
func (s *Store) Advance(ctx context.Context, n int64, watch store.Watch) (advanced int64, static bool, err error) {
	s.population = 0
	if s.tiles == nil {
		return s.skipper.Advance(ctx, s.Store, n, watch)
	}
	return s.advanceTimed(ctx, n, watch)
}

// Period returns the least with which the universe is known to repeat, or 0.
func (s *Store) Period() int64 { return s.skipper.Period() }

// NotePopulation remembers that of the whole universe, until the cells next change.
func (s *Store) NotePopulation(population int64) { s.population = population }

// Population implements [store.Store].
func (s *Store) Population() int64 {
	if s.population > 0 && !s.config.Band.Joined() {
		return s.population
	}
	return s.Store.Population()
}

// forget forgets all that is known of the cells, which are about to change.
func (s *Store) forget() {
	s.skipper.Reset()
	s.population = 0
}

// Equal implements [store.Store].
func (s *Store) Equal(other store.Store) bool { return inUse(s).Equal(inUse(other)) }

// Distance implements [store.Store].
func (s *Store) Distance(other store.Store) int64 { return inUse(s).Distance(inUse(other)) }

// FirstRepeat implements [store.Repeater].
func (s *Store) FirstRepeat(ctx context.Context, n int64, stay bool) (generations, period int64) {
	if repeater, ok := inUse(s).(store.Repeater); ok {
		s.forget()
		return repeater.FirstRepeat(ctx, n, stay)
	}
	return 0, 0
}

// inUse returns the store that holds the cells of a chooser, or any other store itself.
func inUse(s store.Store) store.Store {
	if chooser, ok := s.(*Store); ok {
		s = chooser.Store
	}
	if tiles, ok := s.(*tileStore); ok {
		return tiles.Store
	}
	return s
}

// Set implements [store.Store].
func (s *Store) Set(row, column int, alive bool) error {
	return s.edit(context.Background(), space.Rect{Top: row, Left: column, Rows: 1, Columns: 1}, func() error { return s.Store.Set(row, column, alive) })
}

// Write implements [store.Store].
func (s *Store) Write(area space.Rect, from space.Bitmap) error {
	return s.edit(context.Background(), area, func() error { return s.Store.Write(area, from) })
}

// Fill implements [store.Store].
func (s *Store) Fill(ctx context.Context, area space.Rect, soup store.Soup) error {
	return s.edit(ctx, area, func() error { return s.Store.Fill(ctx, area, soup) })
}

// edit makes a change to an area, which may be made twice.
func (s *Store) edit(ctx context.Context, area space.Rect, apply func() error) error {
	s.forget()
	if s.tiles == nil || !s.Jumps() {
		return apply()
	}
	s.prepareEdit(ctx, area)
	err := apply()
	if err != nil && s.Jumps() && s.change(ctx) {
		return apply()
	}
	return err
}

// Need implements [store.Store].
func (s *Store) Need(area space.Rect) int64 {
	if s.tiles != nil {
		return s.tiles.Need(area)
	}
	return s.Store.Need(area)
}

// Copy implements [store.Store].
func (s *Store) Copy(from store.Store) error {
	original := from.(*Store)
	s.forget()
	if s.Jumps() != original.Jumps() {
		s.Store.Clear()
		s.change(context.Background())
	}
	s.timing = original.timing
	err := s.Store.Copy(original.Store)
	if err != nil && s.tiles != nil && s.Jumps() && original.TileBytes(s.config.Area) <= s.config.Budget.Limit() { // tiles may take less
		s.Clear()
		return store.Transfer(s.tiles, original.tree, s.config.Area, space.Point{}, nil)
	}
	return err
}

// Clear implements [store.Store].
func (s *Store) Clear() {
	s.forget()
	s.Store.Clear()
	if s.tiles != nil {
		s.Store, s.timing = s.tiles, timing{}
	}
}
