package rule

import (
	"regexp"
	"slices"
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
	{"AntiLife", "B0123478/S01234678"},
	{"Assimilation", "B345/S4567"},
	{"Bacteria", "B34/S456"},
	{"Banks-I", "B3e4ejr5cinqy6-ei78/S012-e3-ajk4-akqw5-ajk6-e78"},
	{"Banks-III", "B2ce3e4jr5cin6-en7c8/S012-ac3-cn4-eikny5-kr67c8"},
	{"Blinkers", "B345/S2"},
	{"Coagulations", "B378/S235678"},
	{"Coral", "B3/S45678"},
	{"Corrosion of Conformity", "B3/S124"},
	{"Day & Night", "B3678/S34678"},
	{"Diamoeba", "B35678/S5678"},
	{"DotLife", "B3/S023"},
	{"DrighLife", "B367/S23"},
	{"DryLife", "B37/S23"},
	{"EightLife", "B3/S238"},
	{"Electrified Maze", "B45/S12345"},
	{"Flock", "B3/S12"},
	{"Fredkin", "B1357/S02468"},
	{"Gems", "B3457/S4568"},
	{"Gems Minor", "B34578/S456"},
	{"GlideLife", "B34ek5ak/S2-c34z"},
	{"Gnarl", "B1/S1"},
	{"Goat Flock", "B2in3/S123a"},
	{"H-Trees", "B1/S012345678"},
	{"Hexagonal Life", "B2/S34H"},
	{"HighFlock", "B36/S12"},
	{"HighLife", "B36/S23"},
	{"Holstein", "B35678/S4678"},
	{"HoneyLife", "B38/S238"},
	{"Iceballs", "B25678/S5678"},
	{"InverseLife", "B012345678/S34678"},
	{"Invertamaze", "B028/S0124"},
	{"IronLife", "B36/S238"},
	{"Just Friends", "B2-a/S12"},
	{"Land Rush", "B36/S234578"},
	{"LeapLife", "B2n3/S23-q"},
	{"Life without death", "B3/S012345678"},
	{"Live Free or Die", "B2/S0"},
	{"LongLife", "B345/S5"},
	{"LowDeath", "B368/S238"},
	{"LowLife", "B3/S13"},
	{"Maze", "B3/S12345"},
	{"Maze with Mice", "B37/S12345"},
	{"Mazectric", "B3/S1234"},
	{"Mazectric with Mice", "B37/S1234"},
	{"Morley", "B368/S245"},
	{"Move", "B368/S245"},
	{"Neon Blobs", "B08/S4"},
	{"Pedestrian Life", "B38/S23"},
	{"Persian Rug", "B234/S"},
	{"Plow World", "B378/S012345678"},
	{"Pseudo Life", "B357/S238"},
	{"Replicator", "B1357/S1357"},
	{"Salad", "B2i34c/S2-i3"},
	{"Seeds", "B2/S"},
	{"Serviettes", "B234/S"},
	{"Snowflakes", "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e"},
	{"SnowLife", "B3/S1237"},
	{"Stains", "B3678/S235678"},
	{"tDryLife", "B37/S2-i34q"},
	{"tHighLife", "B36/S2-i34q"},
	{"tlife", "B3/S2-i34q"},
	{"Travelling Ts", "B3/S23-a5"},
	{"Vote", "B5678/S45678"},
	{"Walled Cities", "B45678/S2345"},
}

var padding = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[-_\s&]|and|^conway.?s|game\s*of`) })

func bare(name string) string { return padding().ReplaceAllString(strings.ToLower(name), "") }

// bareNames are the names of Named, in its order, as they are compared.
var bareNames = sync.OnceValue(func() (names []string) {
	for _, rule := range Named {
		names = append(names, bare(rule.Name))
	}
	return names
})

// nearestName returns the name that a text is most like, or "" if over a third of it would have to change.
func nearestName(text string) (nearest string) {
	wanted := bare(text)
	least := min(len(wanted), 30)/3 + 1
	for i, name := range bareNames() {
		if edits := editDistance(wanted[:min(len(wanted), 60)], name); edits < least {
			nearest, least = Named[i].Name, edits
		}
	}
	return nearest
}

// editDistance returns how many letters must be added, dropped or replaced to make one word of another.
func editDistance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0]++
		for j := range len(b) {
			replaced := diagonal + int(min(a[i]^b[j], 1))
			diagonal, row[j+1] = row[j+1], min(replaced, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}

// spellingOf returns the spelling of a name, whatever its case, spaces and hyphens, or
// else the text itself.
func spellingOf(text string) string {
	if i := slices.Index(bareNames(), bare(text)); i >= 0 {
		return Named[i].Spelling
	}
	return text
}

// IsName reports whether a text is the name of a rule.
func IsName(text string) bool { return spellingOf(text) != text }

// Life is how Conway's rule is spelled.
const Life = "B3/S23"
