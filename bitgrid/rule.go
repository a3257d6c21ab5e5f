package bitgrid

import (
	"cmp"

	"lifeboard/bitgrid/internal/rule"
)

// A Rule says, by the 3 × 3 block of cells around it, whether a cell is alive in the next
// generation. The zero Rule is Conway's, B3/S23. Rules can be compared with ==, and are
// equal if they do the same, however they were spelled.
type Rule struct {
	spelling string // "" for Conway's
}

// String returns the rule in the simplest notation that can say it, such as "B36/S23",
// "B2/S34H", "B2-a/S12", or "MAP" and a table.
func (r Rule) String() string { return cmp.Or(r.spelling, rule.Life) }

// MarshalText returns the same as String.
func (r Rule) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText reads a rule with [ParseRule].
func (r *Rule) UnmarshalText(text []byte) (err error) {
	*r, err = ParseRule(string(text))
	return err
}

// ParseRule reads a rule in any of the spellings that docs/formats.md lists, or one of
// [RuleNames]. A rule of a kind that the engine lacks gets an error that names the kind.
func ParseRule(text string) (Rule, error) {
	table, err := rule.Parse(text)
	if spelling := table.String(); err == nil && spelling != rule.Life {
		return Rule{spelling}, nil
	}
	return Rule{}, err
}

// RuleNames lists the names that [ParseRule] knows.
func RuleNames() (names []string) {
	for _, named := range rule.Named {
		names = append(names, named.Name)
	}
	return names
}
