package pattern

import (
	"errors"
	"strings"
)

// readLife105 reads blocks of rows, each after a line "#P x y".
func readLife105(s *scanner, c *canvas) error { return readPicture(s, c, false) }

// readLife106 reads the column and the row of each live cell.
func readLife106(s *scanner, c *canvas) error {
	h := header{positioned: true}
	var commentErr error
	list := numbers{scanner: s, comment: func(line string) {
		if commentErr == nil {
			commentErr = s.blame(h.readLifeComment(line, c))
		}
	}}
	for {
		column, row, ok, err := list.pair()
		if err == nil {
			err = commentErr
		}
		if err == nil {
			err = s.blame(c.beginOnce(h))
		}
		if err != nil || !ok {
			return err
		}
		if err := c.add(row, column, 1); err != nil {
			return s.blame(err)
		}
	}
}

// readLifeComment reads a line that starts with "#", of which "#R" gives the rule.
func (h *header) readLifeComment(line string, c *canvas) error {
	rule, isRule := strings.CutPrefix(line, "#R ")
	switch {
	case isRule && c.Grid != nil:
		return errors.New("the rule must come before the cells")
	case isRule:
		h.rule = rule
	case !strings.HasPrefix(line, "#Life 1.0") && line != "#N" && line != "#P":
		c.comment(line)
	}
	return nil
}
