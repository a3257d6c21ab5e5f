package pattern

import (
	"regexp"
	"slices"
	"strings"
)

// A kind is what a line of text looks like by itself.
type kind uint8

const (
	proseLine kind = iota // none of the others
	blankLine
	commentLine
	life105Line
	life106Line
	macrocellLine
	rleHeaderLine
	pictureLine // ".O." or "#.#"
	countedLine // "2.O"
	numbersLine
)

func (k kind) hasCells() bool { return k == pictureLine || k == countedLine || k == numbersLine }

// belongsToFormat reports whether such a line has cells, or names a format.
func (k kind) belongsToFormat() bool { return k != proseLine && k != blankLine && k != commentLine }

var (
	pictureRow = regexp.MustCompile(`^[-._OoXx*#+@ \t]+$`)
	countedRow = regexp.MustCompile(`^(\d*[.OoXx*])+$`)
	numbersRow = regexp.MustCompile(`(?i)^([-+\d\s,;|()\[\]{}".]|\de[-+]?\d|true|false)+(#.*)?$`)
	anyValue   = regexp.MustCompile(`(?i)^[^#]*(\d|true|false)`)
)

func kindOf(line string) kind {
	switch {
	case line == "":
		return blankLine
	case pictureRow.MatchString(line):
		return pictureLine
	case line[0] == '#' || line[0] == '!':
		version := lifeVersion.FindStringSubmatch(line)
		if version == nil {
			return commentLine
		}
		if version[1] == "5" {
			return life105Line
		}
		return life106Line
	case strings.EqualFold(line[:min(len(line), 4)], "[M2]"):
		return macrocellLine
	case isRLEHeader(line):
		return rleHeaderLine
	case countedRow.MatchString(line):
		return countedLine
	case numbersRow.MatchString(line) && anyValue.MatchString(line):
		return numbersLine
	default:
		return proseLine
	}
}

// A line is one of a sample.
type line struct {
	raw, text string // as it stands, and without what is around a quotation
	kind      kind
}

// A sample is the start of a text, by which its format is recognised. Only some
// formats announce themselves. The rest differ in their lines of cells, which
// comments, titles and quotation marks may precede.
type sample struct {
	*scanner
	lines []line
	whole bool // whether the text ends with these lines
}

// A sample ends after this many lines of cells, or bytes of anything.
const sampleLines, sampleBytes = 200, 16 * bufferSize

func newSample(s *scanner) *sample {
	for {
		m, cellLines := &sample{scanner: s, whole: s.exhausted()}, 0
		for raw := range strings.Lines(string(s.text)) {
			if cellLines == sampleLines {
				m.whole = false
				break
			}
			text := unquote(oddBlanks.Replace(raw[:min(len(raw), maxLine)]))
			m.lines = append(m.lines, line{raw, text, kindOf(text)})
			m.whole = m.whole && len(raw) <= maxLine
			if m.lines[len(m.lines)-1].kind.hasCells() || strings.Contains(text, "$") && text[0] != '#' {
				cellLines++
			}
		}
		if cellLines > 0 || len(s.text) >= sampleBytes || !s.extend() {
			return m
		}
	}
}

var oddBlanks = strings.NewReplacer("\f", " ", "\xa0", " ", "\x1a", " ")

// first returns the index of the first line of any of some kinds, or -1.
func (m *sample) first(kinds ...kind) int {
	return slices.IndexFunc(m.lines, func(l line) bool { return slices.Contains(kinds, l.kind) })
}

// announces reports whether a line of some kind is the first that names a format.
func (m *sample) announces(k kind) bool {
	at := m.first(life105Line, life106Line, macrocellLine, rleHeaderLine)
	if at < 0 || m.lines[at].kind != k {
		return false
	}
	numbers := m.first(numbersLine)
	return k == rleHeaderLine || numbers < 0 || numbers > at // or else it is a comment among them
}

// commentOut makes comments of the lines above one that are titles.
func (m *sample) commentOut(end int, isTitle func(line) bool) {
	var text []byte
	length := 0
	for _, l := range m.lines[:end] {
		if isTitle(l) {
			text = append(text, '!')
		}
		text, length = append(text, l.raw...), length+len(l.raw)
	}
	m.text = append(text, m.text[length:]...)
}

var word = regexp.MustCompile(`\pL{3,}`)

// isTitle reports whether a line has a word that cannot be meant as cells.
func isTitle(l line) bool {
	return l.kind == proseLine && l.text[0] != '.' && slices.ContainsFunc(word.FindAllString(strings.ToLower(l.text), -1), func(word string) bool {
		return strings.Trim(word, "abox") != "" && strings.Trim(word, word[:1]) != ""
	})
}

// quoteMarks are what forums and mail put around the lines of a pasted pattern.
const quoteMarks = " \t\n>|\"`"

func unquote(line string) string {
	return strings.TrimPrefix(strings.Trim(line, quoteMarks), "[code]")
}

// skipQuotes returns the first byte of a line that is not indentation or a
// quotation mark.
func (s *scanner) skipQuotes() int {
	for s.indent = 0; ; s.indent++ {
		if c := s.next(); c == '\n' || c == endOfText || !isBlank(c) && strings.IndexByte(quoteMarks, byte(c)) < 0 {
			return c
		}
	}
}
