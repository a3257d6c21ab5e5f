// Package auto holds a universe in whichever engine suits it, and moves it to another
// as it thins out or fills in.
package auto

import (
	"context"

	"lifeboard/bitgrid/internal/hashlife"
	"lifeboard/bitgrid/internal/plane"
	"lifeboard/bitgrid/internal/sparse"
	"lifeboard/bitgrid/internal/store"
	"lifeboard/bitgrid/internal/tiled"
	"lifeboard/bitgrid/internal/whole"
)

// A Layout says how a universe is held. Only tests ask for one, and they get it where
// it is possible.
type Layout uint8

// The layouts.
const (
	Best Layout = iota
	Large
	Small
	Fickle // changes between the last two at every leap and edit, and now and then to a tree
)

// narrow is the width up to which small tiles save nothing worth having.
const narrow = 256

// The algorithms, as bitgrid names them.
const (
	Either   = "auto"
	Tiles    = "tiles"
	HashLife = "hashlife"
)

// New returns a store of dead cells.
func New(config store.Config, algorithm string, layout Layout) store.Store {
	canJump := config.Edges != plane.Torus && !config.Band.Joined()
	if canJump && algorithm == HashLife {
		return hashlife.New(config)
	}
	tiles := newTiles(config, layout)
	if _, isWhole := tiles.(*whole.Store); isWhole || !canJump || algorithm == Tiles || layout == Large || layout == Small {
		return tiles
	}
	return &Jumper{Store: tiles, tiles: tiles, config: config, fickle: layout == Fickle}
}

// Engine returns the store that holds the cells of one from [New], for now.
func Engine(s store.Store) store.Store {
	switch chooser := s.(type) {
	case *Jumper:
		return Engine(chooser.Store)
	case *Store:
		return chooser.Store
	default:
		return s
	}
}

func newTiles(config store.Config, layout Layout) store.Store {
	switch {
	case config.Band.Joined() || layout == Large:
		return tiled.New(config)
	case whole.Fits(config.Universe) && (layout == Best || !sparse.Fits(config.Universe)):
		return whole.New(config)
	case !sparse.Fits(config.Universe) || layout == Best && config.Area.Columns <= narrow:
		return tiled.New(config)
	case layout == Small:
		return sparse.New(config)
	}
	s := &Store{config: config, small: sparse.New(config), large: tiled.New(config), fickle: layout == Fickle}
	s.Clear()
	return s
}

// A Store is a [store.Store] that has small or large tiles.
type Store struct {
	store.Store // the one in use; the other is empty
	small       *sparse.Store
	large       *tiled.Store
	config      store.Config
	fickle      bool
	reviews
}

func (s *Store) isSmall() bool { return s.Store == store.Store(s.small) }

// convert moves the cells to the other store, and reports whether there was room.
func (s *Store) convert() bool {
	var to store.Store = s.small
	if s.isSmall() {
		to = s.large
	}
	if store.Transfer(to, s.Store, s.config.Area, plane.Point{}, nil) != nil {
		return false
	}
	s.Store.Clear()
	s.Store = to
	return true
}

// Leap implements [store.Store].
func (s *Store) Leap(ctx context.Context, n int64, watch store.Watch) (advanced int64, static bool, err error) {
	s.review()
	computed := s.small.Computed
	advanced, static, err = s.Store.Leap(ctx, n, watch)
	if err != nil && s.shrink() {
		return s.Store.Leap(ctx, n, watch)
	}
	s.spend(s.small.Computed - computed)
	return advanced, static, err
}

// Set implements [store.Store].
func (s *Store) Set(row, column int, alive bool) error {
	return s.edit(func() error { return s.Store.Set(row, column, alive) })
}

// Write implements [store.Store].
func (s *Store) Write(area plane.Rect, from plane.Bitmap) error {
	const side = 2048 // of a part, after each of which the layout may change
	for top := area.Top; top < area.Bottom(); top += side {
		for left := area.Left; left < area.Right(); left += side {
			part := plane.Rect{Top: top, Left: left, Rows: side, Columns: side}.Intersect(area)
			if err := s.edit(func() error { return s.Store.Write(part, from) }); err != nil {
				return err
			}
		}
	}
	return nil
}

// edit makes a change that may be made twice.
func (s *Store) edit(change func() error) error {
	s.review()
	err := change()
	if err != nil && s.shrink() {
		return change()
	}
	return err
}

// Fill implements [store.Store].
func (s *Store) Fill(ctx context.Context, area plane.Rect, soup store.Soup) error {
	need := s.small.Need(area)
	boils := min(area.Rows, area.Columns) > narrow && s.affords(s.large.Need(area), need)
	if s.isSmall() && need > s.Bytes() && (boils || need > s.large.Need(area)) {
		s.convert()
	}
	err := s.Store.Fill(ctx, area, soup)
	s.reviewed()
	return err
}

// Need implements [store.Store].
func (s *Store) Need(area plane.Rect) int64 { return min(s.small.Need(area), s.large.Need(area)) }

// Copy implements [store.Store].
func (s *Store) Copy(from store.Store) error {
	original := from.(*Store)
	if s.isSmall() != original.isSmall() {
		s.Store.Clear()
		s.convert()
	}
	s.reviews = original.reviews
	return s.Store.Copy(original.Store)
}

// Clear implements [store.Store].
func (s *Store) Clear() {
	s.small.Clear()
	s.large.Clear()
	s.Store, s.reviews = s.small, reviews{}
	s.reviewed()
}
