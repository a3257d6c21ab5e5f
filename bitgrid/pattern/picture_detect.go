package pattern

import (
	"slices"
	"strings"
)

func readLife105(m *sample, to *sink) error { return readerOfPicture(m, false)(to) }

// recognisePicture leaves a list of cells to others, even under a drawing of them.
func recognisePicture(m *sample) reader {
	top, numbers := m.first(pictureLine, countedLine), m.first(numbersLine)
	if top < 0 || len(m.numbers(4)) > 2 && m.first(countedLine) != top {
		return nil
	}
	if numbers >= 0 {
		isRow := func(l line) bool { return l.kind == pictureLine || l.kind == countedLine }
		isCells := func(l line) bool { // and no ornament of a title
			return isRow(l) && strings.ContainsAny(l.text, plainMarks+otherMarks) && strings.ContainsAny(l.text, "._") && !strings.HasPrefix(l.text, "# ")
		}
		switch {
		case slices.ContainsFunc(m.lines[:numbers], isCells):
		case slices.ContainsFunc(m.lines[numbers:], isRow) && !m.isLoneOrnament(numbers):
			return refusal(numbers, "it seems to be a picture under a line of numbers; remove that line, and give the grid its size when you run it")
		default:
			return nil
		}
	}
	m.commentOut(top, isTitle)
	return readerOfPicture(m, true)
}

// isLoneOrnament reports whether the only row of marks from some line on starts as
// a comment does.
func (m *sample) isLoneOrnament(from int) bool {
	rows := slices.DeleteFunc(slices.Clone(m.lines[from:]), func(l line) bool { return l.kind != pictureLine && l.kind != countedLine })
	return len(rows) == 1 && rows[0].text[0] == '#'
}

// readerOfPicture finds out how a picture is drawn.
func readerOfPicture(m *sample, emptyRows bool) reader {
	p := picture{scanner: m.scanner, emptyRows: emptyRows, counted: m.first(countedLine) >= 0, margin: maxLine}
	var rows []int
	var marks string
	for _, l := range m.lines {
		if l.kind == pictureLine && l.text[0] != '#' || l.kind == countedLine {
			marks += l.text
		}
	}
	p.hashes = !strings.ContainsAny(marks, plainMarks+"+@")
	for i, l := range m.lines {
		switch {
		case p.hashes && l.kind == commentLine && labelledRow.MatchString(l.text):
			return refusal(i, cellsOrComment, l.text)
		case l.kind != pictureLine && l.kind != countedLine:
		case l.text[0] != '#':
			rows = append(rows, i)
		case p.hashes && hashRow.MatchString(l.text) && !m.mayBeComment(i):
			rows, marks = append(rows, i), marks+l.text
		case p.hashes, doubtfulRow.MatchString(l.text) && !m.besideComment(i):
			return refusal(i, cellsOrComment, l.text)
		}
	}
	if m.isUnderlining(rows) {
		return refusal(rows[0], "%.40q could be cells or part of the title; start comments with !", m.lines[rows[0]].text)
	}

	p.spaced = !strings.ContainsAny(marks, deadMarks) && !p.counted
	p.gapped, p.framed = !p.spaced, strings.Contains(marks, "-") && strings.Trim(marks, "+- ") == ""
	for _, i := range rows {
		l := m.lines[i]
		p.margin = min(p.margin, strings.Index(l.raw, l.text[:1]))
		p.gapped = p.gapped && gappedRow.MatchString(l.text)
		p.framed = p.framed && (len(l.text) == len(m.lines[rows[0]].text) || !m.whole && i == len(m.lines)-1)
	}
	for _, i := range rows {
		if p.spaced && strings.Contains(strings.TrimRight(m.lines[i].raw, quoteMarks)[p.margin:], "\t") {
			return refusal(i, `a tab has no certain width; use "." for dead cells`)
		}
	}
	return func(to *sink) error {
		p.to = to
		return p.atLine(p.read())
	}
}

// mayBeComment reports whether a line of # could belong to a comment next to it.
// One that has dead cells, or is as long as the rows that do, is a row.
func (m *sample) mayBeComment(i int) bool {
	return m.besideComment(i) && !slices.ContainsFunc(m.lines, func(l line) bool {
		return l.kind == pictureLine && len(l.text) == len(m.lines[i].text) && strings.ContainsAny(l.text, deadMarks)
	})
}

// besideComment reports whether the nearest line above or below is a comment that starts with #.
func (m *sample) besideComment(i int) bool {
	return slices.ContainsFunc([]int{-1, 1}, func(step int) bool {
		at := i + step
		for at >= 0 && at < len(m.lines) && m.lines[at].kind == blankLine && step > 0 {
			at += step
		}
		return at >= 0 && at < len(m.lines) && m.lines[at].kind == commentLine && m.lines[at].text[0] == '#' && !blockComment.MatchString(m.lines[at].text)
	})
}

// isUnderlining reports whether the first row is one mark over and over, under a
// title, and longer than all the others.
func (m *sample) isUnderlining(rows []int) bool {
	if len(rows) < 2 || rows[0] == 0 || !isTitle(m.lines[rows[0]-1]) {
		return false
	}
	first := m.lines[rows[0]].text
	return strings.Trim(first, first[:1]) == "" && !strings.Contains(deadMarks, first[:1]) &&
		!slices.ContainsFunc(rows[1:], func(i int) bool { return len(m.lines[i].text) >= len(first) })
}
