package pattern

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/rule"
)

// OptionsOfRule reads a rule as [bitgrid.ParseRule] does, and any suffix that names
// a grid as Golly does: ":P20,10" is 20 columns and 10 rows with hard edges,
// ":T20,10" a torus, ":P20" a square, and ":T0,0" or ":T" the open plane; docs/formats.md has the others. The result's
// Edges are nil if there is no suffix.
func OptionsOfRule(text string) (Options, error) {
	name, suffix, _ := strings.Cut(text, ":")
	rule, err := bitgrid.ParseRule(name)
	if err != nil {
		return Options{}, err
	}
	options, err := parseSuffix(suffix)
	options.Rule = &rule
	return options, err
}

var (
	mapRule   = regexp.MustCompile(`^\s*(?i:map) ?[A-Za-z\d+/]+=*`)
	bracketed = regexp.MustCompile(`\s*(\([^)]*\)|\[[^\]]*\])`)
	// A remark starts at a mark, at another key, or at a word after a whole rule.
	remark     = regexp.MustCompile(`\s*([#;(]|//)|\s+--?\s|[,\s]\s*\pL\w*\s*=|,\s*$`)
	remarkWord = regexp.MustCompile(`^(\S*(?:\d|(?i:history))\S*?(?:\s*[/:,]\s*\S+?)*),?\s+\pL{2,}([^\d]|$)`)

	// Text after the rule cannot be dropped as a remark if it names a grid or a
	// neighbourhood, or if it has digits and the rule lacks its births or its survivals.
	misplacedSetting = regexp.MustCompile(`(?i)\b[tp]\d+,\d|^\W*[TP]\d+\W*$|\bhex|neumann|^\s*history\b`)
	halfRule         = regexp.MustCompile(`(?i)^[bs]?[-\daceijkmnopqrtwyz]*\s*/?$`)
	// It can be dropped if it only names the rule's own neighbourhood.
	repeatedSetting = regexp.MustCompile(`(?i)^[^:]*\d(h\b.*\bhex|v\b.*neumann)`)
)

// withoutRemark returns the rule that a line of a file starts with, or the whole
// line if the rest could change that rule.
func withoutRemark(text string) string {
	if table := mapRule.FindString(text); table != "" { // whose characters could pass for a remark
		const standIn = "B3/S23"
		return table + strings.TrimPrefix(withoutRemark(standIn+text[len(table):]), standIn)
	}
	rule, rest := cutRemark(text), strings.TrimSpace(text)
	for part := range strings.SplitSeq(rule, ":") {
		rest = strings.Replace(rest, part, "", 1)
	}
	if halfRule.MatchString(rule) && strings.ContainsAny(rest, "012345678") || misplacedSetting.MatchString(rest) && !repeatedSetting.MatchString(text) {
		return text
	}
	return rule
}

func cutRemark(text string) string {
	text = bracketed.ReplaceAllString(strings.TrimSpace(text), "")
	if at := remark.FindStringIndex(text); at != nil {
		text = text[:at[0]]
	}
	if match := remarkWord.FindStringSubmatch(text); match != nil && !rule.IsName(text) && !strings.Contains(text[len(match[1]):], ":") {
		// A word that the rule could go on with may be Hensel's letters.
		if _, err := rule.Parse(match[1] + strings.Trim(match[0][len(match[1]):], " \t,")); err != nil {
			return match[1]
		}
	}
	return text
}

// gridSuffix has a letter, and then the width and the height, each with any twist and shift.
var gridSuffix = regexp.MustCompile(`^([PTKCS])(\d*)(\*?)([-+]\d+)?(?:,(\d*)(\*?)([-+]\d+)?)?$`)

// gridKinds gives the edges that each letter stands for: those of a finite grid, and then any of a grid that is endless one way.
var gridKinds = map[string][]bitgrid.Edges{
	"P": {bitgrid.Hard, bitgrid.EndlessStrip}, "T": {bitgrid.Torus, bitgrid.Tube},
	"K": {bitgrid.Klein}, "C": {bitgrid.CrossSurface}, "S": {bitgrid.Sphere},
}

func parseSuffix(suffix string) (Options, error) {
	plain := strings.ToUpper(strings.Join(strings.Fields(suffix), ""))
	if plain == "" {
		return Options{}, nil
	}
	refuse := func(why string) (Options, error) { return Options{}, fmt.Errorf("the grid %.40q %s", ":"+suffix, why) }
	match := gridSuffix.FindStringSubmatch(plain)
	if match == nil {
		return refuse("is not understood; write it as :P30,20, :T30,20, :T0,20, :T30+5,20, :K30*,20, :C30,20 or :S30")
	}
	type side struct{ length, twist, shift string }
	letter, width, height := match[1], side{match[2], match[3], match[4]}, side{match[5], match[6], match[7]}
	columns, columnsErr := strconv.Atoi(cmp.Or(width.length, "0"))
	rows, rowsErr := strconv.Atoi(cmp.Or(height.length, width.length, "0"))
	shift, shiftErr := strconv.Atoi(cmp.Or(width.shift, height.shift, "0"))

	// A grid is sideways if its height has the twist or the shift. A Klein bottle with no "*" is twisted there.
	sideways := height.shift != ""
	if letter == "K" {
		sideways = width.twist == ""
	}
	twists, shifted := len(width.twist+height.twist), width.shift+height.shift != ""
	wrongSideShifted := sideways && width.shift != "" || !sideways && height.shift != ""
	kinds := gridKinds[letter]
	edges, endless, mayBeEndless := kinds[0], min(rows, columns) == 0, len(kinds) > 1
	switch {
	case cmp.Or(columnsErr, rowsErr, shiftErr) != nil || max(rows, columns, shift, -shift) > bitgrid.MaxSide:
		return refuse(fmt.Sprintf("is too large: a side may have at most %d cells", bitgrid.MaxSide))
	case twists > 1 || twists == 1 && letter != "K":
		return refuse("has a twist too many: only a Klein bottle has one, and on one side")
	case shifted && endless:
		return refuse("is endless, and so cannot be shifted")
	case wrongSideShifted || shifted && letter != "T" && letter != "K":
		return refuse("has a shift too many: only one side of a torus has one, or the twisted side of a Klein bottle")
	case rows == 0 && columns == 0 && (width.length == "" || mayBeEndless):
		edges, sideways = bitgrid.Open, false
	case endless && !mayBeEndless:
		return refuse("is endless, which only :P and :T can be")
	case endless:
		edges, sideways = kinds[1], rows == 0
	}
	if sideways {
		edges = edges.Sideways()
	}
	edges, err := edges.Shifted(shift).For(rows, columns)
	if err != nil {
		return refuse("is not possible: " + err.Error())
	}
	return Options{Rows: rows, Columns: columns, Edges: &edges}, nil
}

// ruleText returns a grid's rule with its suffix, as Golly reads them.
func ruleText(c bitgrid.Config) string {
	spelling, width, height := rule.InFiles(c.Rule.String()), strconv.Itoa(c.Columns), strconv.Itoa(c.Rows)
	for letter, kinds := range gridKinds {
		if slices.Contains(kinds, c.Edges.Kind()) {
			spelling += ":" + letter
		}
	}
	var mark string
	switch c.Edges.Kind() {
	case bitgrid.Open:
		return spelling
	case bitgrid.Sphere:
		return spelling + width
	case bitgrid.Klein:
		mark = "*"
	}
	if c.Edges.Shift() != 0 {
		mark += fmt.Sprintf("%+d", c.Edges.Shift())
	}
	if c.Edges.IsSideways() {
		return spelling + width + "," + height + mark
	}
	return spelling + width + mark + "," + height
}
