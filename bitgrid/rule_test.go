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
		// These are as Golly's help has them.
		"B2nic/S": "B2cin/S", "B2ceikn/S": "B2-a/S", "B4-qjrtwz/S": "B4aceikny/S", "B2aceikn3/S": "B23/S", "B2-3/S": "B23/S",
		"B2-aceikn3/S": "B3/S", "B3_S23-a4ei6": "B3/S23-a4ei6", "B3/2a34": "B3/S2a34", "b2/s34h": "B2/S34H", "012/13V": "B13/S012V",
		"MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA==": "B3/S23",
		"highlife": "B36/S23", "Day and Night": "B3678/S34678", "day&night": "B3678/S34678", "LifeWithoutDeath": "B3/S012345678",
		"2x2": "B36/S125", "Conway's Game of Life": "B3/S23", "B2–a/S12": "B2-a/S12", "tlife": "B3/S2-i34q", "LifeHistory": "B3/S23",
		"23/03": "B03/S23", "w110": "W110", "LeapLife": "B2n3/S23-q", "b2o3op4m5s13m4p6h": "B2o3op4m5/S13m4p6H", "B2-m/S2omp3-mpH": "B2op/S23oH", "B2omp/S34H": "B2/S34H",
	} {
		if rule, err := bitgrid.ParseRule(text); err != nil || rule.String() != want {
			t.Errorf("%q gave %v, %v; want %s", text, rule, err, want)
		}
	}
}

func TestEveryNameIsARule(t *testing.T) {
	for _, name := range bitgrid.RuleNames() {
		if _, err := bitgrid.ParseRule(name); err != nil {
			t.Error(err)
		}
	}
}

func TestForeignRulesAreRefusedByName(t *testing.T) {
	for text, want := range map[string]string{
		"LeapLive": `nearest name is "LeapLife"`, "hihglife": `"HighLife"`, "345/2/4": "more than two states", "B2/S/C3": "more than two states",
		"B2S34C5": "more than two states", "LifeSuper": "more than two states", "W21": "Wolfram", "MAPARYX": "86", "B1a/S": "letter a after 1",
		"B5z/S": "letter z", "B7/S2H": "count of 7", "B2a/S2H": "letter a after 2", "B2o/S2V": "letters beside", "B1o/SH": "letter o after 1", "B2a2-c/S": "twice", "B33a/S": "twice", "23/3/3": "more than two states", "B3/S23 a": "unknown",
		"B3/S1-5": "hyphen", "B3/S23 4c": "unknown", "B2-a/S12C3": "more than two states", "b3s23c3": "more than two states",
		"B2o/S2m34": "no H", "B3/S23L": "triangles", "Maple": "unknown", "Brian's Brain": "more than two states",
		"R5,C0,M1,S34..58,B34..45,NM": "Larger than Life", "WireWorld": "more than two states", "Codd": "unknown", "B9/S23": "unknown", "": "unknown", "23": "unknown",
	} {
		if _, err := bitgrid.ParseRule(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want an error that says %q", text, err, want)
		}
	}
}

func FuzzParseRule(f *testing.F) {
	f.Add("B36/S23")
	f.Add("23/3")
	f.Add("B2-a/S12")
	f.Add("B2/S34H")
	f.Add("MAPf//+/w")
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
