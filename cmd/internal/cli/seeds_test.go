package cli

import "testing"

func FuzzParseSeeds(f *testing.F) {
	f.Add("3,7,20-29")
	f.Add("18446744073709551615-0")
	f.Fuzz(func(t *testing.T, text string) {
		seeds, err := ParseSeeds(text)
		if (err == nil) != (len(seeds) > 0) {
			t.Error(seeds, err)
		}
		for _, bounds := range seeds {
			if bounds[0] > bounds[1] {
				t.Error(bounds)
			}
		}
	})
}
