package rule

import (
	"encoding/base64"
	"math/bits"
	"strconv"
	"strings"
)

// suffixes are the marks of the neighbourhoods after a rule that counts.
var suffixes = map[Neighbourhood]string{Moore: "", VonNeumann: "V", hexagonal: "H"}

// String returns the rule in the simplest notation that can say it.
func (t Table) String() string {
	for _, n := range []Neighbourhood{Moore, VonNeumann, hexagonal} {
		if birth, survival, ok := t.Counts(n); ok {
			return "B" + digits(birth) + "/S" + digits(survival) + suffixes[n]
		}
	}
	for _, n := range []Neighbourhood{Moore, hexagonal} {
		birth, survival := t.inLetters(n, 0), t.inLetters(n, centre)
		if spelled, _ := n.tableOf(birth, survival); spelled == t {
			return "B" + birth + "/S" + survival + suffixes[n]
		}
	}
	var number uint64 // from the cells above a dead one
	for above := range 8 {
		if t.Lives(above << 6) {
			number |= 1 << above
		}
	}
	if drawn, err := wolfram(number); err == nil && drawn == t {
		return "W" + strconv.FormatUint(number, 10)
	}
	return t.asMap()
}

func (t Table) asMap() string {
	if t == tableOf(func(block int) bool { return t.Lives(block & (int(VonNeumann) | centre)) }) {
		return t.mapped(VonNeumann)
	}
	return t.mapped(Moore)
}

// InFiles returns a spelling as files and their checksums have it. Hexagonal letters, which Golly cannot read, and Wolfram's numbers become a MAP.
func InFiles(spelling string) string {
	if strings.HasPrefix(spelling, "MAP") || !strings.ContainsAny(spelling, "Womp") {
		return spelling
	}
	return Of(spelling).asMap()
}

func digits(set uint16) (text string) {
	for ; set != 0; set &= set - 1 {
		text += strconv.Itoa(bits.TrailingZeros16(set))
	}
	return text
}

// inLetters spells what a rule does to cells that are in one state, if it is isotropic.
func (t Table) inLetters(n Neighbourhood, state int) (text string) {
	var living [9]string
	for block := range Blocks {
		if block&centre == state && t.Lives(block) {
			living[n.count(block)] += string(n.letter(block))
		}
	}
	for count, lives := range living {
		var with, without string
		for _, letter := range n.lettersFor(count) {
			if strings.ContainsRune(lives, letter) {
				with += string(letter)
			} else {
				without += string(letter)
			}
		}
		switch {
		case lives == "":
		case without == "":
			text += strconv.Itoa(count)
		case len(without)+1 < len(with):
			text += strconv.Itoa(count) + "-" + without
		default:
			text += strconv.Itoa(count) + with
		}
	}
	return text
}

// index returns the place of a block in a MAP rule: the bits that matter, with no gaps.
// Golly's QuickLife takes the rows of a hexagonal one from the bottom up. Its
// algorithms for more states do not, so that form is read and never written.
func (n Neighbourhood) index(block int) (index int) {
	order := [...]int{8, 7, 6, 5, 4, 3, 2, 1, 0}
	if n == hexagonal {
		order = [...]int{2, 1, 0, 5, 4, 3, 8, 7, 6}
	}
	for _, cell := range order {
		if (int(n)|centre)>>cell&1 != 0 {
			index = index<<1 | block>>cell&1
		}
	}
	return index
}

func (n Neighbourhood) mapBytes() int { return (n.index(Blocks-1) + 1) / 8 }

func (t Table) mapped(n Neighbourhood) string {
	raw := make([]byte, n.mapBytes())
	for block := range Blocks {
		if i := n.index(block); t.Lives(block) {
			raw[i/8] |= 0x80 >> (i % 8)
		}
	}
	return "MAP" + base64.RawStdEncoding.EncodeToString(raw)
}
