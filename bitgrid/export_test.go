package bitgrid

// TileSize lets tests put things on the borders of tiles.
func (g *Grid) TileSize() (height, width int) { return g.height, g.width }

// AwakeRows returns how many rows of tiles the next pass would compute.
func (g *Grid) AwakeRows() (rows int) {
	g.plan(g.kind)
	for _, t := range g.awake {
		rows += group * t.awake.count()
	}
	return rows
}
