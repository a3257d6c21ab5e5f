package pattern

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"lifeboard/bitgrid"
)

var (
	isRLEHeader = regexp.MustCompile(`^[xX]\s*=\s*(\S*\d|.*\b[yY]\s*=|$)`).MatchString
	rleHeader   = regexp.MustCompile(`(?i)^x\s*=\s*(-?\d+)\s*[,;]?\s*y\s*=\s*(-?\d+)\s*[,;]?\s*(?:rules?\s*=\s*([^#]*?))?[\s,;]*(?:#.*)?$`)
	rlePosition = regexp.MustCompile(`(?i)\bPos\s*=\s*([^\s,]*)\s*,?\s*(\S*)`)
	rleGen      = regexp.MustCompile(`(?i)\bGen\s*=\s*(\S*)`)
)

// readRLE reads RLE that has a header line. Whatever is above that is a comment.
func readRLE(s *scanner, c *canvas) error {
	var h header
	for {
		first := s.skipQuotes()
		if first == endOfText {
			return s.errorf("the RLE header is missing")
		}
		s.back(first)
		line := unquote(s.restOfLine())
		if strings.HasPrefix(line, "#") {
			if err := h.readRLEComment(line, c); err != nil {
				return s.blame(err)
			}
		} else if isRLEHeader(line) {
			match := rleHeader.FindStringSubmatch(line)
			if match == nil {
				return s.errorf("the header %.60q should be like \"x = 3, y = 3, rule = B3/S23\"", line)
			}
			// A size that overflows is wrong, as others may be, and so does no harm.
			h.columns, _ = strconv.ParseInt(match[1], 10, 64)
			h.rows, _ = strconv.ParseInt(match[2], 10, 64)
			if match[3] != "" {
				h.rule = match[3]
			}
			return readRLECells(s, c, h)
		}
	}
}

// readBareRLE reads RLE that has no header line.
func readBareRLE(s *scanner, c *canvas) error {
	var h header
	for {
		switch first := s.skipQuotes(); first {
		case '\n':
		case '#':
			if err := h.readRLEComment("#"+s.restOfLine(), c); err != nil {
				return s.blame(err)
			}
		default:
			s.back(first)
			return readRLECells(s, c, h)
		}
	}
}

func (h *header) readRLEComment(line string, c *canvas) (err error) {
	if !strings.HasPrefix(strings.ToUpper(line), "#CXRLE") {
		return h.readLifeComment(line, c)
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
	left, xErr := strconv.ParseInt(x, 10, 62)
	top, yErr := strconv.ParseInt(y, 10, 62)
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

func readRLECells(s *scanner, c *canvas, h header) error {
	if err := c.begin(h); err != nil {
		return s.blame(err)
	}
	ink := pen{canvas: c}
	var row, column, count int64
	var counted bool
	var lettered, capitalB bool // B is dead in upper case, and state 2 beside "." and "A"
	for {
		tag := s.next()
		if isDigit(tag) {
			if count, counted = count*10+int64(tag-'0'), true; count > bitgrid.MaxSide {
				return s.errorf("a count is above %d, the most cells that a side may have", bitgrid.MaxSide)
			}
			continue
		}
		n := max(count, 1)
		switch tag {
		case 'b', 'B', '.':
			column += n
		case 'o', 'O', 'A', 'x', '*':
			if err := ink.draw(row, column, n); err != nil {
				return s.blame(err)
			}
			column += n
		case '$':
			row, column = row+n, 0
		case '!':
			return s.blame(ink.flush())
		case endOfText:
			c.Warnings = append(c.Warnings, `the RLE has no final "!", so it may be cut short`)
			return s.blame(ink.flush())
		case '#':
			if ruleComment.MatchString("#" + s.restOfLine()) {
				return s.errorf("the rule must come before the cells, in the header or above it")
			}
			continue
		default:
			if isBlank(tag) || strings.IndexByte(quoteMarks, byte(tag)) >= 0 {
				continue // even within a count
			}
			return s.errorf("%q is not a cell of a two-state pattern; RLE has b for dead, o for alive and $ for a new row", rune(tag))
		}
		if counted && count == 0 {
			return s.errorf("a count is 0")
		}
		count, counted = 0, false
		if tag < 'a' && tag != '$' {
			if lettered, capitalB = lettered || tag == 'A' || tag == '.', capitalB || tag == 'B'; lettered && capitalB {
				return s.errorf("it has cells in the state B beside . or A, and only two-state patterns are supported")
			}
		}
	}
}
