package pattern

import (
	"fmt"
	"strconv"
	"strings"
)

// numbers reads the formats that are a list of whole numbers.
type numbers struct {
	*scanner
	comment func(line string) // is given each comment, with its "#"
	titles  bool              // whether lines without digits are passed over
}

var isSeparator = func() (is [256]bool) {
	for c := range is {
		is[c] = isBlank(c) || strings.ContainsRune("\n,;()[]{}\"", rune(c))
	}
	return is
}()

func endsWord(c int) bool { return c == endOfText || c == '#' || isSeparator[byte(c)] }

// number returns the next number, or false at the end of the text.
func (n *numbers) number() (value int64, ok bool, err error) {
	for {
		c := n.next()
		switch {
		case c == endOfText:
			return 0, false, nil
		case isSeparator[byte(c)]:
			continue
		case c == '#', c == '!' && n.titles:
			n.comment("#" + n.restOfLine())
			continue
		}

		// Nearly every word is a few digits.
		var word [64]byte
		length, digits := 0, true
		for ; !endsWord(c) && length < len(word); c = n.next() {
			word[length], digits = byte(c), digits && isDigit(c)
			value = value*10 + int64(c-'0')
			length++
		}
		n.back(c)
		if digits && length < 19 {
			return value, true, nil
		}
		text := string(word[:length])
		if n.titles && !strings.ContainsAny(text, "0123456789") && n.skipTitle() {
			value = 0
			continue
		}
		value, err = parseWhole(text)
		return value, true, n.atLine(err)
	}
}

// skipTitle reads the rest of a line, up to any comment, and reports whether it
// has no digits.
func (n *numbers) skipTitle() bool {
	for {
		switch c := n.next(); {
		case isDigit(c):
			return false
		case c == '\n' || c == '#' || c == endOfText:
			n.back(c)
			return true
		}
	}
}

// parseWhole reads a whole number, which a spreadsheet may have given a point
// and zeros. Three zeros could be a thousand, and are refused.
func parseWhole(text string) (int64, error) {
	whole, _ := strings.CutSuffix(text, ".0")
	whole, _ = strings.CutSuffix(whole, ".00")
	value, err := strconv.ParseInt(whole, 10, 64)
	switch {
	case err == nil && len(text) < 64:
		return value, nil
	case value != 0 || err == nil:
		return 0, fmt.Errorf("the number %.40s is too large", text)
	default:
		return 0, fmt.Errorf("%.40q is not a whole number; a comment must start with #", text)
	}
}

// pair returns the next two numbers, or false at the end of the text.
func (n *numbers) pair() (first, second int64, ok bool, err error) {
	if first, ok, err = n.number(); !ok || err != nil {
		return 0, 0, false, err
	}
	n.titles = false
	lines, at := n.lines, n.at
	if second, ok, err = n.number(); !ok && err == nil {
		if n.lines == lines {
			n.at = min(at, len(n.text)) // so that the error names the number's line, not the file's last
		}
		err = n.errorf("the count of numbers is odd: the last one, %d, has no partner", first)
	}
	return first, second, err == nil, err
}
