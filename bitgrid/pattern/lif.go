package pattern

import (
	"errors"
	"regexp"
	"strings"

	"lifeboard/bitgrid/internal/rule"
)

// readLife106 reads the column and the row of each live cell.
func readLife106(s *sample, to *sink) error {
	h := header{positioned: true}
	var commentErr error
	list := numbers{scanner: s.scanner, comment: func(line string) {
		if commentErr == nil {
			commentErr = s.atLine(h.readLifeComment(line, to))
		}
	}}
	for {
		column, row, ok, err := list.pair()
		if err == nil {
			err = commentErr
		}
		if err == nil {
			err = s.atLine(to.begin(h))
		}
		if err != nil || !ok {
			return err
		}
		if err := to.add(row, column, 1); err != nil {
			return s.atLine(err)
		}
	}
}

var ruleComment = regexp.MustCompile(`(?i)^#R\s*((?:[BS]?\d*[/_]|[BS]\d).*|\s[^-\d\s].*)$`)

// ruleIn returns the rule that a comment gives in the Life formats, macrocell and old RLE,
// or "". After the same mark, some programs put a position.
func ruleIn(line string) string {
	if match := ruleComment.FindStringSubmatch(line); match != nil {
		return match[1]
	}
	if len(line) < 2 || !strings.EqualFold(line[:2], "#R") {
		return ""
	}
	name, _, _ := strings.Cut(withoutRemark(line[2:]), ":")
	if _, err := rule.Parse(name); err != nil {
		return ""
	}
	return line[2:]
}

var lifeVersion = regexp.MustCompile(`(?i)^#Life\s*1\.0([56])\b`)

// readLifeComment reads a line that starts with "#".
func (h *header) readLifeComment(line string, to *sink) error {
	given := ruleIn(line)
	if lifeVersion.MatchString(line) {
		h.lifeFormat = true
		return nil
	}
	// In these formats #N stands for the normal rule, Life. In RLE it gives the pattern's name.
	keyword, name := cutKeyword(line)
	if h.lifeFormat && keyword == "#N" && h.rule != "" && rule.Of(withoutRemark(h.rule)) != rule.LifeTable {
		if name != "" {
			return errors.New("this #N could be a name, or could set the rule back to Life; give a name with #D, or remove the #R")
		}
		given = rule.Life
	}
	switch {
	case given != "" && to.begun():
		return errors.New("the rule must come before the cells")
	case given != "":
		h.rule = given
	case line != "#N" && line != "#P":
		to.comment(line)
	}
	return nil
}
