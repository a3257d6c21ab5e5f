package rule

import (
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// terms are counts of neighbours, each with any letters for how they lie.
const terms = `(?:[0-8]-?[aceijkmnopqrtwyz]*)*`

type patterns struct {
	spellings          []*regexp.Regexp
	term, falseLetters *regexp.Regexp
	twoStates          *regexp.Regexp
	foreign            []foreign
}

// foreign recognises a family of rules that are not of this kind.
type foreign struct {
	spelling *regexp.Regexp
	why      string
}

var compiled = sync.OnceValue(func() (p patterns) {
	const birth, survival = `(?P<b>` + terms + `)`, `(?P<s>` + terms + `)`
	for _, form := range []string{
		`b` + birth + `(?:(?:[/_]s?|s)` + survival + `)?`, `s` + survival + `(?:(?:[/_]b?|b)` + birth + `)?`,
		survival + `(?:/b?|_?b)` + birth, birth + `[/_]?s` + survival,
	} {
		p.spellings = append(p.spellings, regexp.MustCompile(`^`+form+`(?P<suffix>[hv]?)$`))
	}
	p.term = regexp.MustCompile(`(\d)(-?)([a-z]*)`)
	// These look like Hensel's letters, and are a number of states or the start of a remark.
	p.falseLetters = regexp.MustCompile(`\dC\d+$|^[bsBS\d/_]*3c3$|(?i:\d\s+\d*[-aceijknqrtwyz])`)
	// A Generations rule ends or begins with its number of states. With two, it is an ordinary rule.
	p.twoStates = regexp.MustCompile(`^([^/]*/[^/]*)/[cg]?2([hv]?)$|^g2/?(b.*)$`)
	p.foreign = []foreign{
		{regexp.MustCompile(`^[^/]*/[^/]*/[cg]?\d+[hv]?$|^g\d+/?b|^[bs]?\d*[-a-z\d/_]*\d[cg]\d+$|super$|investigator$|^wireworld$|^brian.?sbrain$|^starwars$`), "has more than two states"},
		{regexp.MustCompile(`^r\d+,c\d+,|^\d+(,\d+){4}$`), "is a Larger than Life rule"},
		{regexp.MustCompile(`^b[\dxyz]*/?s[\dxyz]*l[evio]?$`), "is a rule on triangles"},
	}
	return p
})

// History reports whether a rule is one such as LifeHistory, which keeps marks beside
// the cells, and returns the rule of the cells. "History" alone is LifeHistory.
func History(text string) (plain string, ok bool) {
	const suffix = "history"
	text = strings.TrimSpace(text)
	if end := len(text) - len(suffix); end >= 0 && strings.EqualFold(text[end:], suffix) && !isMap(text) {
		return cmp.Or(text[:end], Life), true
	}
	return text, false
}

func isMap(text string) bool { return len(text) > len("Maple") && strings.EqualFold(text[:3], "MAP") }

// Parse reads a rule in any of its spellings, or by its name.
func Parse(text string) (Table, error) {
	plain, _ := History(text)
	parse := parseCounts
	if isMap(plain) {
		parse = parseMap
	}
	t, err := parse(spellingOf(plain))
	if err != nil {
		return t, fmt.Errorf("rule %.60q %w", text, err)
	}
	return t, nil
}

// Of is [Parse] without the error, for a spelling that is valid or that is checked elsewhere.
func Of(spelling string) Table {
	t, _ := Parse(spelling)
	return t
}

func parseMap(text string) (Table, error) {
	raw, err := base64.RawStdEncoding.DecodeString(strings.TrimSuffix(strings.Join(strings.Fields(text[len("MAP"):]), ""), "=="))
	for n := range suffixes {
		if err == nil && len(raw) == n.mapBytes() {
			return tableOf(func(block int) bool { return raw[n.index(block)/8]<<(n.index(block)%8) >= 0x80 }), nil
		}
	}
	return Table{}, errors.New("is not whole: MAP must be followed by 86, 22 or 6 characters of base64")
}

func parseCounts(text string) (Table, error) {
	p, plain := compiled(), strings.ToLower(strings.Join(strings.Fields(strings.ReplaceAll(text, "–", "-")), ""))
	if number, err := strconv.ParseUint(strings.TrimPrefix(plain, "w"), 10, 32); err == nil && plain[0] == 'w' {
		return wolfram(number)
	}
	if p.twoStates.MatchString(plain) {
		plain = p.twoStates.ReplaceAllString(plain, "$1$2$3")
	}
	for _, spelling := range p.spellings {
		if match := spelling.FindStringSubmatch(plain); match != nil && !p.falseLetters.MatchString(text) {
			part := func(name string) string { return match[spelling.SubexpIndex(name)] }
			n := map[string]Neighbourhood{"": Moore, "h": hexagonal, "v": VonNeumann}[part("suffix")]
			return n.tableOf(part("b"), part("s"))
		}
	}
	why := "is unknown"
	for _, family := range p.foreign {
		if family.spelling.MatchString(plain) {
			why = family.why
		}
	}
	if name := nearestName(text); name != "" && why == "is unknown" {
		return Table{}, fmt.Errorf("is unknown; the nearest name is %q", name)
	}
	return Table{}, errors.New(why + "; only two-state rules on the 3 × 3 block, such as B3/S23 or B2-a/S12, are supported")
}

// wolfram returns one of Wolfram's one-dimensional rules, as Golly has it: each generation is drawn in the row below the last.
func wolfram(number uint64) (Table, error) {
	if number > 254 || number%2 != 0 {
		return Table{}, errors.New("is not one of Wolfram's rules that Golly has, whose numbers are even and at most 254")
	}
	return tableOf(func(block int) bool { return block&centre != 0 || number>>(block>>6)&1 != 0 }), nil
}

// tableOf returns the rule of the terms for birth and for survival.
func (n Neighbourhood) tableOf(birth, survival string) (Table, error) {
	born, bornErr := n.blocksOf(birth)
	survives, survivesErr := n.blocksOf(survival)
	return tableOf(func(block int) bool { return [2]Table{born, survives}[block&centre/centre].Lives(block) }), cmp.Or(bornErr, survivesErr)
}

// blocksOf returns the blocks that some terms describe.
func (n Neighbourhood) blocksOf(terms string) (Table, error) {
	var found [9][]string
	all := compiled().term.FindAllStringSubmatch(terms, -1)
	for i, term := range all {
		count, named := int(term[1][0]-'0'), term[3]
		wrong := strings.Trim(named, n.lettersFor(count))
		switch {
		case count > n.count(Blocks-1):
			return Table{}, fmt.Errorf("has a count of %d, and its neighbourhood has %d cells", count, n.count(Blocks-1))
		case n == VonNeumann && term[0] != term[1]:
			return Table{}, errors.New("has letters beside V, which is not supported")
		case n == Moore && strings.ContainsAny(wrong, "omp"):
			return Table{}, errors.New("has the letters of a hexagonal rule, and no H at its end")
		case term[2] == "-" && named == "" && i+1 < len(all) && all[i+1][1][0] != term[1][0]+1: // else a range would mean the same
			return Table{}, fmt.Errorf("has a hyphen after %d with no letters; write each count of a range", count)
		case wrong != "":
			return Table{}, fmt.Errorf("has the letter %c after %d, which has no such arrangement", wrong[0], count)
		case found[count] == nil:
		case found[count][2] != term[2] || (found[count][3] == "") != (named == ""):
			return Table{}, fmt.Errorf("has the count %d twice, and the two contradict each other", count)
		default: // the letters add up, as in Golly
			term[3] += found[count][3]
		}
		found[count] = term
	}
	return tableOf(func(block int) bool {
		term := found[n.count(block)]
		if term == nil {
			return false
		}
		listed, excepted := strings.IndexByte(term[3], n.letter(block)) >= 0, term[2] == "-"
		return term[3] == "" || listed != excepted
	}), nil
}
