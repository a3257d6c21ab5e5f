package cli

import (
	"errors"
	"strings"
)

// Seeds are ranges of seeds, each with its first and its last.
type Seeds [][2]uint64

// ParseSeeds parses seeds and ranges of them, such as "1-100,205".
func ParseSeeds(text string) (seeds Seeds, err error) {
	for part := range strings.SplitSeq(text, ",") {
		from, to, ranged := strings.Cut(part, "-")
		if !ranged {
			to = from
		}
		first, firstErr := ParseSeed(strings.TrimSpace(from))
		last, lastErr := ParseSeed(strings.TrimSpace(to))
		if firstErr != nil || lastErr != nil || first > last {
			return nil, errors.New("use a rising range such as 1-1000, or a list such as 3,7,20-29")
		}
		seeds = append(seeds, [2]uint64{first, last})
	}
	return seeds, nil
}

// All yields each seed.
func (s Seeds) All(yield func(uint64) bool) {
	for _, bounds := range s {
		for seed := bounds[0]; ; seed++ {
			if !yield(seed) {
				return
			}
			if seed == bounds[1] {
				break
			}
		}
	}
}

// Count returns about how many seeds there are.
func (s Seeds) Count() (count float64) {
	for _, bounds := range s {
		count += float64(bounds[1]-bounds[0]) + 1
	}
	return count
}

// After returns the seed that follows the first n, if one does.
func (s Seeds) After(n uint64) (seed uint64, ok bool) {
	for _, bounds := range s {
		if n <= bounds[1]-bounds[0] {
			return bounds[0] + n, true
		}
		n -= bounds[1] - bounds[0] + 1
	}
	return 0, false
}
