package bitgrid

import (
	"fmt"
	"regexp"
	"strings"

	"lifeboard/bitgrid/internal/kernel"
)

// A Rule says, by the number of its live neighbours, when a dead cell is born
// and when a live one survives. The zero Rule is Conway's, B3/S23. Rules can be
// compared with ==.
type Rule struct {
	// Bit n is set where the rule differs from Conway's for n neighbours.
	birthFlips, survivalFlips uint16
}

const lifeBirth, lifeSurvival = 1 << 3, 1<<2 | 1<<3

func (r Rule) counts() (birth, survival uint16) {
	return r.birthFlips ^ lifeBirth, r.survivalFlips ^ lifeSurvival
}

var life = kernel.NewRule(lifeBirth, lifeSurvival)

// prepared returns the rule in the form that the kernels read.
func (r Rule) prepared() *kernel.Rule {
	if r == (Rule{}) {
		return life
	}
	return kernel.NewRule(r.counts())
}

// String returns the rule in the form "B3/S23".
func (r Rule) String() string {
	digits := func(set uint16) (text string) {
		for n := range 9 {
			if set>>n&1 != 0 {
				text += string(rune('0' + n))
			}
		}
		return text
	}
	birth, survival := r.counts()
	return "B" + digits(birth) + "/S" + digits(survival)
}

// MarshalText returns the same as String.
func (r Rule) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText reads a rule with [ParseRule].
func (r *Rule) UnmarshalText(text []byte) (err error) {
	*r, err = ParseRule(string(text))
	return err
}

var ruleSpellings = []*regexp.Regexp{
	regexp.MustCompile(`^b(?P<b>[0-8]*)(?:(?:[/_]s?|s)(?P<s>[0-8]*))?$`),
	regexp.MustCompile(`^s(?P<s>[0-8]*)(?:(?:[/_]b?|b)(?P<b>[0-8]*))?$`),
	regexp.MustCompile(`^(?P<s>[0-8]*)(?:/b?|_?b)(?P<b>[0-8]*)$`),
	regexp.MustCompile(`^(?P<b>[0-8]*)[/_]?s(?P<s>[0-8]*)$`),
}

// foreignRules recognises families of rules that the engine lacks.
var foreignRules = []struct {
	spelling *regexp.Regexp
	why      string
}{
	{regexp.MustCompile(`^[bs0-8/_]+h$`), "uses the hexagonal (H) neighbourhood"},
	{regexp.MustCompile(`^[bs0-8/_]+v$`), "uses the von Neumann (V) neighbourhood"},
	{regexp.MustCompile(`^[^/]*/[^/]*/[cg]?\d+[hv]?$|^g\d+/?b|history$|super$`), "has more than two states"},
	{regexp.MustCompile(`^r\d+,c\d+,|^\d+(,\d+){4}$`), "is a Larger than Life rule"},
	{regexp.MustCompile(`^map|^[bs]?([0-8]-?[cekainyqjrtwz]*)*[/_]?[bs]?([0-8]-?[cekainyqjrtwz]*)+$`), "is non-totalistic"},
}

// ParseRule reads a rule in any of the usual spellings and any letter case:
// B3/S23, b3s23, S23/B3, 23/3, B3/23, 23B3, 3S23, B234, /3 or Life. A rule of a kind that
// the engine lacks gets an error that names the kind.
func ParseRule(text string) (Rule, error) {
	plain := strings.ToLower(strings.Join(strings.Fields(text), ""))
	if plain == "life" {
		return Rule{}, nil
	}
	for _, spelling := range ruleSpellings {
		match := spelling.FindStringSubmatch(plain)
		if match == nil {
			continue
		}
		birth, survival := digitSet(match[spelling.SubexpIndex("b")]), digitSet(match[spelling.SubexpIndex("s")])
		if birth&1 != 0 {
			return Rule{}, fmt.Errorf("rule %.60q has B0, birth with no neighbours, which is not supported", text)
		}
		return Rule{birth ^ lifeBirth, survival ^ lifeSurvival}, nil
	}
	why := "is unknown"
	for _, foreign := range foreignRules {
		if strings.Trim(plain, "0123456789") != "" && foreign.spelling.MatchString(plain) {
			why = foreign.why
			break
		}
	}
	return Rule{}, fmt.Errorf("rule %.60q %s; only two-state rules on the count of eight neighbours, such as B3/S23, are supported", text, why)
}

func digitSet(digits string) (set uint16) {
	for _, digit := range digits {
		set |= 1 << (digit - '0')
	}
	return set
}
