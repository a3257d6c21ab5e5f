package pattern

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	isRLEHeader = regexp.MustCompile(`^[xX]\s*=\s*(\S*\d|.*\b[yY]\s*=|$)`).MatchString
	rleSize     = regexp.MustCompile(`(?i)^x\s*=\s*(-?\d+)\s*[,;]?\s*y\s*=\s*(-?\d+)([\s,;(].*|rule.*|)$`)
	ruleKey     = regexp.MustCompile(`(?i)\brules?\s*=\s*(.*)`)
	// otherKeys have only numbers, as anything else could be a rule that would be lost.
	otherKeys = regexp.MustCompile(`^([\s,;]*\w+\s*=\s*[-\d.]+)*[\s,;]*$`)

	// cellsInHeader finds the cells of a file that has lost its line ends.
	cellsInHeader = regexp.MustCompile(`^[^#]*?\s((?:\d*[b.BD])*\d*[oACE$][\dbo.A-F$\s]*[$!])`)

	rlePosition = regexp.MustCompile(`(?i)\bPos\s*=\s*([^\s,]*)\s*,?\s*(\S*)`)
	rleGen      = regexp.MustCompile(`(?i)\bGen\s*=\s*(\S*)`)
)

var errLateRule = errors.New("the rule must come before the cells, in the header or above it")

// readRLEHeaders reads a header, and any copies of it that pasting has put before the cells.
// Comments below the last copy are ignored, as they are among the cells.
func (h *header) readRLEHeaders(s *scanner, to *sink) error {
	if err := h.readRLEHeader(s); err != nil {
		return err
	}
	var comments []string
	for {
		switch first := s.skipQuotes(); first {
		case '\n':
			continue
		case '#':
			comments = append(comments[:min(len(comments), maxComments)], "#"+s.restOfLine())
			continue
		default:
			s.back(first)
		}
		if !isRLEHeader(unquote(s.peekLine())) {
			if slices.ContainsFunc(comments, func(line string) bool { return ruleIn(line) != "" }) {
				return errLateRule
			}
			return nil
		}
		again := *h
		for _, line := range comments {
			if err := again.readRLEComment(line, to); err != nil {
				return err
			}
		}
		if err := again.readRLEHeader(s); err != nil {
			return err
		}
		if !h.agreesWith(again) {
			return errors.New("this header differs from the one above it; remove one of them")
		}
		*h, comments = again, nil
	}
}

// agreesWith reports whether a later header has the same size and rule, and changes no position.
func (h header) agreesWith(later header) bool {
	ours, ourErr := OptionsOfRule(cmp.Or(withoutRemark(h.rule), "Life"))
	theirs, theirErr := OptionsOfRule(cmp.Or(withoutRemark(later.rule), "Life"))
	sameRule := h.rule == later.rule || ourErr == nil && theirErr == nil && reflect.DeepEqual(ours, theirs)
	samePlace := !h.positioned || h.top == later.top && h.left == later.left && h.generation == later.generation
	return sameRule && samePlace && h.rows == later.rows && h.columns == later.columns
}

// readRLEHeader reads the line "x = 3, y = 3, rule = B3/S23", up to any cells in it.
func (h *header) readRLEHeader(s *scanner) error {
	line := s.peekLine()
	if cells := cellsInHeader.FindStringSubmatchIndex(line); cells != nil {
		line = line[:cells[2]]
		s.at += len(line)
	} else {
		line = s.restOfLine()
	}
	line = unquote(line)
	fields, _, _ := strings.Cut(line, "#")
	size := rleSize.FindStringSubmatch(fields)
	if size != nil {
		// A size that overflows is wrong, as others may be, and so does no harm.
		h.columns, _ = strconv.ParseInt(size[1], 10, 64)
		h.rows, _ = strconv.ParseInt(size[2], 10, 64)
		if rule := ruleKey.FindStringSubmatch(size[3]); rule != nil {
			h.rule = cmp.Or(strings.Trim(rule[1], " \t,;"), h.rule)
			return nil
		}
		if otherKeys.MatchString(size[3]) {
			return nil
		}
	}
	return fmt.Errorf("the header %.60q should be like \"x = 3, y = 3, rule = B3/S23\"", line)
}

func (h *header) readRLEComment(line string, to *sink) (err error) {
	if !strings.HasPrefix(strings.ToUpper(line), "#CXRLE") {
		return h.readLifeComment(line, to)
	}
	if match := rlePosition.FindStringSubmatch(line); match != nil {
		if h.top, h.left, err = parsePosition(match[1], match[2]); err != nil {
			return err
		}
		h.positioned = true
	}
	if match := rleGen.FindStringSubmatch(line); match != nil {
		h.generation, err = parseGeneration(match[1])
	}
	return err
}

func parsePosition(x, y string) (top, left int64, err error) {
	left, xErr := strconv.ParseInt(x, 10, 63)
	top, yErr := strconv.ParseInt(y, 10, 63)
	if xErr != nil || yErr != nil {
		return 0, 0, fmt.Errorf("the position %.60q is not two whole numbers, or is too far from the origin", x+","+y)
	}
	return top, left, nil
}

func parseGeneration(text string) (int64, error) {
	generation, err := strconv.ParseUint(strings.ReplaceAll(text, ",", ""), 10, 63)
	if err != nil {
		return 0, fmt.Errorf("the generation %.40q is not a whole number from 0 to 2^63-1", text)
	}
	return int64(generation), nil
}
