package bitgrid_test

import (
	"strings"
	"testing"

	"lifeboard/bitgrid"
)

func TestRuleSpellings(t *testing.T) {
	for text, want := range map[string]string{
		"B3/S23": "B3/S23", "b3s23": "B3/S23", "S23/B3": "B3/S23", "23/3": "B3/S23", "B3/23": "B3/S23", "Life": "B3/S23",
		"B234": "B234/S", "/3": "B3/S", "b63 / s32": "B36/S23", "B/S012345678": "B/S012345678", "23/B3": "B3/S23", "3/S23": "B3/S23",
		"23B3": "B3/S23", "3S23": "B3/S23",
	} {
		if rule, err := bitgrid.ParseRule(text); err != nil || rule.String() != want {
			t.Errorf("%q gave %v, %v; want %s", text, rule, err, want)
		}
	}
}

func TestForeignRulesAreRefusedByName(t *testing.T) {
	for text, want := range map[string]string{
		"B03/S23": "B0", "23/03": "B0", "B2/S34H": "hexagonal", "B13/S012V": "von Neumann", "345/2/4": "more than two states",
		"B2/S/C3": "more than two states", "LifeHistory": "more than two states", "B2-a/S12": "non-totalistic",
		"MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA": "non-totalistic",
		"R5,C0,M1,S34..58,B34..45,NM": "Larger than Life", "WireWorld": "unknown", "B9/S23": "unknown", "": "unknown", "23": "unknown",
	} {
		if _, err := bitgrid.ParseRule(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want an error that says %q", text, err, want)
		}
	}
}

func FuzzParseRule(f *testing.F) {
	f.Add("B36/S23")
	f.Add("23/3")
	f.Fuzz(func(t *testing.T, text string) {
		rule, err := bitgrid.ParseRule(text)
		if err != nil {
			return
		}
		if again, err := bitgrid.ParseRule(rule.String()); err != nil || again != rule {
			t.Errorf("%q is %v, which reads as %v, %v", text, rule, again, err)
		}
	})
}
