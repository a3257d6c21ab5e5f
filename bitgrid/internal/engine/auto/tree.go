package auto

import (
	"lifeboard/bitgrid/internal/engine/hashlife"
	"lifeboard/bitgrid/internal/engine/sparse"
	"lifeboard/bitgrid/internal/engine/store"
	"lifeboard/bitgrid/internal/space"
)

// TileBytes returns about the least memory that the cells in an area would take as tiles, if they
// are now in a tree. That can be far more than any machine has. Otherwise it returns 0.
func (s *Store) TileBytes(area space.Rect) int64 {
	if !s.Jumps() {
		return 0
	}
	return tileBytes(s.tree, area)
}

func tileBytes(tree *hashlife.Store, area space.Rect) int64 {
	const most, largeSquareBytes = 1 << 40, 256 * 256 / 8
	small, large := tree.Squares(area)
	bytes := min(min(small, most)*sparse.LiveBytes, min(large, most)*largeSquareBytes)
	return int64(min(float64(bytes), float64(area.Rows)*float64(area.Columns)/8))
}

// ReadTree is [hashlife.List], whichever engine holds the cells.
func (s *Store) ReadTree(mayRepeat bool, give func(space.Node) error) error {
	return hashlife.List(s.Store, s.config, mayRepeat, give)
}

// WriteTree replaces the cells with those of a quadtree. They stay in a tree if HashLife may run
// them. After an error there are none.
func (s *Store) WriteTree(nodes []space.Node) error {
	s.Clear()
	if s.Jumps() {
		return s.tree.Load(nodes)
	}
	tree := hashlife.New(s.config)
	if err := tree.Load(nodes); err != nil {
		return err
	}
	if s.tiles != nil {
		s.useLoadedTree(tree)
		return nil
	}
	defer tree.Clear()
	if err := s.config.Budget.Check(tileBytes(tree, s.config.Area) / int64(s.config.Band.Size())); err != nil {
		return err
	}
	return store.Transfer(s.Store, tree, s.config.Band.Rect, space.Point{}, nil)
}
