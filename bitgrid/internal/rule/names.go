package rule

import (
	"regexp"
	"strings"
	"sync"
)

// Named are the rules that are known by a name.
var Named = []struct{ Name, Spelling string }{
	{"Life", "B3/S23"},
	{"2x2", "B36/S125"},
	{"34 Life", "B34/S34"},
	{"Amoeba", "B357/S1358"},
	{"Anneal", "B4678/S35678"},
	{"Assimilation", "B345/S4567"},
	{"Coagulations", "B378/S235678"},
	{"Coral", "B3/S45678"},
	{"Day & Night", "B3678/S34678"},
	{"Diamoeba", "B35678/S5678"},
	{"DryLife", "B37/S23"},
	{"EightLife", "B3/S238"},
	{"Flock", "B3/S12"},
	{"Fredkin", "B1357/S02468"},
	{"Gnarl", "B1/S1"},
	{"HighLife", "B36/S23"},
	{"HoneyLife", "B38/S238"},
	{"Just Friends", "B2-a/S12"},
	{"Life without death", "B3/S012345678"},
	{"Live Free or Die", "B2/S0"},
	{"LongLife", "B345/S5"},
	{"Maze", "B3/S12345"},
	{"Mazectric", "B3/S1234"},
	{"Morley", "B368/S245"},
	{"Move", "B368/S245"},
	{"Pedestrian Life", "B38/S23"},
	{"Persian Rug", "B234/S"},
	{"Pseudo Life", "B357/S238"},
	{"Replicator", "B1357/S1357"},
	{"Seeds", "B2/S"},
	{"Serviettes", "B234/S"},
	{"Stains", "B3678/S235678"},
	{"tlife", "B3/S2-i34q"},
	{"Walled Cities", "B45678/S2345"},
}

var padding = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[-_\s&]|and|^conway.?s|game\s*of`) })

// spellingOf returns the spelling of a name, whatever its case, spaces and hyphens, or
// else the text itself.
func spellingOf(text string) string {
	bare := func(name string) string { return padding().ReplaceAllString(strings.ToLower(name), "") }
	wanted := bare(text)
	for _, rule := range Named {
		if bare(rule.Name) == wanted {
			return rule.Spelling
		}
	}
	return text
}

// IsName reports whether a text is the name of a rule.
func IsName(text string) bool { return spellingOf(text) != text }

// Life is how Conway's rule is spelled.
const Life = "B3/S23"
