package pattern

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/rule"
)

// OptionsOfRule reads a rule as [bitgrid.ParseRule] does, and any suffix that names
// a grid as Golly does: ":P20,10" is 20 columns and 10 rows with hard edges,
// ":T20,10" a torus, ":P20" a square, and ":T0,0" or ":T" the open plane. The result's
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

	// A remark is no remark if it names a grid or a neighbourhood, or if it has
	// digits and the rule before it lacks a half.
	misplacedSetting = regexp.MustCompile(`(?i)\b[tp]\d+,\d|^\W*[TP]\d+\W*$|\bhex|neumann|^\s*history\b`)
	halfRule         = regexp.MustCompile(`(?i)^[bs]?[-\daceijknqrtwyz]*\s*/?$`)
	// It may repeat what the rule says.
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

var (
	gridSuffix        = regexp.MustCompile(`^([PT])(\d*)(?:,(\d*))?$`)
	foreignTopologies = map[byte]string{'K': "a Klein bottle", 'C': "a cross-surface", 'S': "a sphere"}
)

func parseSuffix(suffix string) (Options, error) {
	plain := strings.ToUpper(strings.Join(strings.Fields(suffix), ""))
	if plain == "" {
		return Options{}, nil
	}
	refuse := func(what string) (Options, error) {
		return Options{}, fmt.Errorf("the grid %.40q is %s; only hard (:P), torus (:T) and open edges are supported", ":"+suffix, what)
	}
	match := gridSuffix.FindStringSubmatch(plain)
	switch {
	case foreignTopologies[plain[0]] != "":
		return refuse(foreignTopologies[plain[0]])
	case plain[0] == 'T' && strings.ContainsAny(plain, "+-"):
		return refuse("a shifted torus")
	case match == nil:
		return refuse("not understood")
	}
	columns, columnsErr := strconv.Atoi(cmp.Or(match[2], "0"))
	rows, rowsErr := strconv.Atoi(cmp.Or(match[3], match[2], "0"))
	edges := map[string]bitgrid.Edges{"P": bitgrid.Hard, "T": bitgrid.Torus}[match[1]]
	switch {
	case columnsErr != nil || rowsErr != nil || max(rows, columns) > bitgrid.MaxSide:
		return Options{}, fmt.Errorf("the grid %.40q is too large: a side may have at most %d cells", ":"+suffix, bitgrid.MaxSide)
	case rows == 0 && columns == 0:
		edges = bitgrid.Open
	case min(rows, columns) == 0 && edges == bitgrid.Torus:
		return refuse("a tube")
	case min(rows, columns) == 0:
		return refuse("an endless strip")
	}
	return Options{Rows: rows, Columns: columns, Edges: &edges}, nil
}

// ruleText returns a grid's rule with its suffix.
func ruleText(c bitgrid.Config) string {
	switch c.Edges {
	case bitgrid.Hard:
		return fmt.Sprintf("%v:P%d,%d", c.Rule, c.Columns, c.Rows)
	case bitgrid.Torus:
		return fmt.Sprintf("%v:T%d,%d", c.Rule, c.Columns, c.Rows)
	default:
		return c.Rule.String()
	}
}
