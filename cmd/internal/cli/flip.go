package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"lifeboard/bitgrid"
)

// AddFlipFlag adds the flag that changes some cells of the universe.
func (s *Source) AddFlipFlag(command *cobra.Command) {
	command.Flags().StringArrayVar(&s.Flips, "flip", nil, "first make the cell at `ROW,COLUMN` alive if it is dead, and dead if it is alive; may be given several times")
}

func parseCell(text string) (row, column int, err error) {
	rowText, columnText, _ := strings.Cut(text, ",")
	row, rowErr := parseCoordinate(rowText)
	column, columnErr := parseCoordinate(columnText)
	if errors.Join(rowErr, columnErr) != nil || strings.Contains(columnText, ",") {
		return 0, 0, Usagef("--flip %.40q names no cell; use ROW,COLUMN, such as 10,25", text)
	}
	return row, column, nil
}

// flip changes the cells that the flags name. With no grid, it only checks those.
func (s *Source) flip(grid *bitgrid.Grid) error {
	for _, text := range s.Flips {
		row, column, err := parseCell(text)
		if err != nil {
			return err
		}
		if grid == nil {
			continue
		}
		if err := grid.Set(row, column, !grid.Cell(row, column).Alive()); err != nil {
			return fmt.Errorf("--flip: %w", err)
		}
	}
	return nil
}
