package pattern

import (
	"errors"
	"regexp"
)

func recogniseLife106(m *sample) reader {
	if !m.announces(life106Line) {
		return nil
	}
	return func(to sink) error { return readLife106(m.scanner, to) }
}

// readLife106 reads the column and the row of each live cell.
func readLife106(s *scanner, to sink) error {
	h := header{positioned: true}
	var commentErr error
	list := numbers{scanner: s, comment: func(line string) {
		if commentErr == nil {
			commentErr = s.blame(h.readLifeComment(line, to))
		}
	}}
	for {
		column, row, ok, err := list.pair()
		if err == nil {
			err = commentErr
		}
		if err == nil {
			err = s.blame(to.begin(h))
		}
		if err != nil || !ok {
			return err
		}
		if err := to.add(row, column, 1); err != nil {
			return s.blame(err)
		}
	}
}

// ruleComment gives the rule in the Life formats, macrocell and old RLE. After
// the same mark, some programs put a position.
var ruleComment = regexp.MustCompile(`(?i)^#R\s*((?:[BS]?(?:\d[-a-z]*)*[/_]|[BS]\d|MAP|2x2|34\s*Life).*|\s[^-\d\s].*)$`)

var lifeVersion = regexp.MustCompile(`(?i)^#Life\s*1\.0([56])\b`)

// readLifeComment reads a line that starts with "#".
func (h *header) readLifeComment(line string, to sink) error {
	rule := ruleComment.FindStringSubmatch(line)
	switch {
	case rule != nil && to.begun():
		return errors.New("the rule must come before the cells")
	case rule != nil:
		h.rule = rule[1]
	case !lifeVersion.MatchString(line) && line != "#N" && line != "#P":
		to.comment(line)
	}
	return nil
}
