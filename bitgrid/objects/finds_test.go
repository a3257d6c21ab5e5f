package objects

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/internal/rule"
	"lifeboard/bitgrid/internal/space"
	"lifeboard/bitgrid/lifetest"
	"lifeboard/bitgrid/pattern"
	"lifeboard/testdata/testenv"
)

func gridOfRLE(t *testing.T, rule, cells string) *bitgrid.Grid {
	return must(pattern.Read(t.Context(), strings.NewReader("x = 0, y = 0, rule = "+rule+"\n"+cells), pattern.Options{})).Grid
}

// The periods and speeds are the published ones.
func TestWhatGrowsIsNamed(t *testing.T) {
	const gun = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"
	for _, test := range []struct {
		rule, cells string
		want        Growth
	}{
		{"B3/S23", gun, Growth{Gun, 30, [2]int{}, 5, ""}},
		{"B3/S23", "6bo$4bob2o$4bobo$4bo$2bo$obo!", switchEngines[0]},
		{"B3/S23", "11b2o5b4o$9b2ob2o3bo3bo$9b4o8bo$10b2o5bo2bo2$8bo$7b2o8b2o$6bo9bo2bo$7b5o4bo2bo$8b4o3b2ob2o$11bo4b2o4$18b4o$o2bo13bo3bo$4bo16bo$o3bo12bo2bo$b4o!", Growth{Rake, 20, [2]int{10, 0}, 5, ""}},
		{"B2ci3ai/S02ae3eij4i", "3o$3o$bo!", Growth{Kind: Other}},
		{"B2-c/S0", "2o!", Growth{Kind: Other}},
		{"B36/S23", "2b3o$bo2bo$o3bo$o2bo$3o!", Growth{Kind: Other}},
	} {
		if got := must(Count(t.Context(), gridOfRLE(t, test.rule, test.cells), Options{Generations: 100_000})); got.Settled || got.Growth != test.want {
			t.Errorf("%s in %s: got %+v, want %+v", test.cells, test.rule, got, test.want)
		}
	}
}

// The collection's own comments give its two longest periods, and say that one of its patterns is no oscillator at first.
func TestHickersonsOscillatorsSettle(t *testing.T) {
	file, err := pattern.Load(t.Context(), "/usr/share/golly/Patterns/Life/Oscillators/DRH-oscillators.rle", pattern.Options{})
	if err != nil {
		testenv.Lack(t, "Golly's patterns")
	}
	if !testenv.Long() {
		t.Skip("it is in the long suite")
	}
	var long []string
	result := must(Count(t.Context(), file.Grid, Options{Generations: 100, Detail: true}))
	for _, o := range result.Objects {
		if o.Period > mostPeriod {
			long = append(long, o.Apgcode)
		}
	}
	if !result.Settled || result.Lifespan == 0 || !slices.Equal(long, []string{"ov_p15240", "ov_p40894"}) {
		t.Errorf("settled %v at %d, with %v", result.Settled, result.Lifespan, long)
	}
}

// Each soup is written out here cell by cell, from the bits of its hash.
func TestSymmetricSoupsAreAsDefined(t *testing.T) {
	hash := sha256.Sum256([]byte("root7"))
	for _, name := range Symmetries() {
		width := map[string]int{"8x32": 32, "4x64": 64, "2x128": 128, "1x256": 256}[name]
		want := cellSet{}
		for bit := range 256 {
			if hash[bit/8]<<(bit%8) < 0x80 {
				continue
			}
			r, c := bit/max(width, 16), bit%max(width, 16)
			add := func(at ...int) {
				for ; len(at) > 0; at = at[2:] {
					want[space.Point{Row: at[0], Column: at[1]}] = true
				}
			}
			even := 0
			if strings.HasSuffix(name, "4") {
				even = 1
			}
			up, left := -even-r, -even-c
			switch kind := strings.TrimRight(name, "14"); {
			case name == "C2_2":
				add(r, c, -1-r, -c)
			case name == "D2_+2":
				add(r, c, -1-r, c)
			case name == "D4_+2":
				add(r, c, -r, c, r, -1-c, -r, -1-c)
			case kind == "C2_":
				add(r, c, up, left)
			case kind == "C4_":
				add(r, c, c, up, up, left, left, r)
			case kind == "D2_+":
				add(r, c, up, c)
			case kind == "D4_+":
				add(r, c, up, c, r, left, up, left)
			case name == "C1" || width > 0:
				add(r, c)
			default: // with a diagonal
				if c >= r {
					add(r, c, c, r)
				}
				if c >= r && kind != "D2_x" {
					add(up, left, left, up)
				}
				if kind == "D8_" && c >= r || kind == "D4_x" && c <= r {
					add(up, c, c, up, r, left, left, r)
				}
			}
		}
		grid := must(bitgrid.New(bitgrid.Config{Edges: bitgrid.Open}))
		if must(0, must(SymmetricCatagolue("root", name))(grid, 7)); !maps.Equal(setOf(appendLive(nil, grid)), want) {
			t.Errorf("%s has other cells", name)
		}
	}
}

// A pattern must do the same in both rules of its range, and something else if one more arrangement is changed.
func TestARangeOfRulesIsExact(t *testing.T) {
	for _, cells := range []string{"bo$2bo$3o!", "2o$2o!", "3o$bo!", "bo2bo$o$o3bo$4o!", "3o$obo$obo!"} {
		start := appendLive(nil, gridOfRLE(t, "B3/S23", cells))
		result := must(Count(t.Context(), gridOfRLE(t, "B3/S23", cells), Options{Generations: 1000, Rules: true}))
		// history returns all generations or, given another history, stops where it first differs.
		history := func(table rule.Table, other []string) (all []string) {
			u := lifetest.New(70, 70)
			for block := range rule.Blocks {
				u.Table = append(u.Table, table.Lives(block))
			}
			for _, p := range start {
				u.Cells[33+p.Row][33+p.Column] = true
			}
			for ; int64(len(all)) < result.Lifespan+10 && (other == nil || len(all) == 0 || all[len(all)-1] == other[len(all)-1]); u.Step() {
				all = append(all, u.String())
			}
			return all
		}
		want, least, greatest := history(rule.LifeTable, nil), must(rule.Parse(result.MinRule.String())), must(rule.Parse(result.MaxRule.String()))
		if !slices.Equal(history(least, want), want) || !slices.Equal(history(greatest, want), want) {
			t.Errorf("%s does something else in %v or %v", cells, least, greatest)
		}
		tried := map[rule.Table]bool{}
		for block := range rule.Blocks {
			var only [rule.Blocks]bool
			only[block] = true
			arrangement, _ := must(rule.Parse("B012345678/S012345678")).Range(&only)
			outside := least
			for i := range outside {
				outside[i] ^= arrangement[i]
			}
			if least.Lives(block) == greatest.Lives(block) && !tried[outside] && slices.Equal(history(outside, want), want) {
				t.Errorf("%s does the same in %v", cells, outside)
			}
			tried[outside] = true
		}
	}
}

func TestTheLongestLifespansNeedNoDetail(t *testing.T) {
	var quick, detailed Census[uint64]
	for seed := range uint64(trials(1500)) {
		for census, options := range map[*Census[uint64]]Options{&quick: {LongerThan: new(quick.LongerThan())}, &detailed: {Detail: true}} {
			grid := must(bitgrid.New(bitgrid.Config{Edges: bitgrid.Open}))
			must(0, Catagolue("long")(grid, seed))
			options.Generations = 100_000
			census.Add(seed, must(Count(t.Context(), grid, options)))
		}
	}
	if len(quick.Longest) != mostLongest || !reflect.DeepEqual(quick.Longest, detailed.Longest) {
		t.Errorf("got %v, want %v", quick.Longest, detailed.Longest)
	}
}

func TestTheIndexFindsWhatIsNear(t *testing.T) {
	for _, s := range []geometry{openPlane, {space.NewUniverse(500, 777, space.Torus)}} {
		var x index
		box := func(i int) space.Rect {
			return space.Rect{Top: i*i%701 - 100, Left: i*i*i%997 - 100, Rows: 1 + i%70, Columns: 1 + i*7%67}
		}
		for i := range 300 {
			x.groups = append(x.groups, &group{box: box(i)})
		}
		x.build(s)
		for i := 300; i < 600; i++ {
			var got, want []string
			for g := range x.near(s, box(i)) {
				got = append(got, fmt.Sprint(g.box))
			}
			for _, g := range x.groups {
				if s.overlap(box(i).Grown(reach), g.box) {
					want = append(want, fmt.Sprint(g.box))
				}
			}
			if slices.Sort(got); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
				t.Fatalf("near %v: got %v, want %v", box(i), got, want)
			}
		}
	}
}

// The parts of this oscillator would each do the same alone, and touch only in some phases.
func TestOscillatorsThatTouchAreOneObjectInEveryPhase(t *testing.T) {
	const rle = "x = 17, y = 23, rule = B2c3-eiy4ak6a/S2-k34kq\n6bobobo2$4bo7bo2$6bobobo2$obo11bobo2$o15bo$5bobobobo2$5bobobobo2$5bobobobo$o15bo2$obo11bobo2$6bobobo2$4bo7bo2$6bobobo!"
	for phase := range int64(56) {
		grid := must(pattern.Read(t.Context(), strings.NewReader(rle), pattern.Options{})).Grid
		must(0, grid.Advance(t.Context(), phase/2))
		result := must(Count(t.Context(), grid, Options{Generations: 100_000, Detail: phase%2 == 0}))
		if len(result.Objects) != 2 || result.Objects[1].Period != 28 {
			t.Errorf("from generation %d: %v", phase/2, result.Objects)
		}
	}
}

// HighLife's bomber is a spaceship of period 48 and speed c/6. Here it flies off while a soup is still growing.
func TestAFastSpaceshipIsNoReplicator(t *testing.T) {
	const rle = "x = 0, y = 0, rule = B36/S23\n" + `ob2o7b2o2bo$4ob4o6bo$2bo2b2ob2ob2obo$2bob4ob3ob3o$2bo4b4ob2o$ob2ob3ob5obo$ob2obobo3b2o2bo$4obobo5b3o$3b3o2b2o$b5o2bob4o$4bo3b2o3bobo$2ob2ob4obo3bo$3ob7obobo$2b2o2bob2ob3obo$3o3bo4b2o$2obob2o2bobob3o200$b3o$o$o$o8bo$9bo$9bo!`
	grid := must(pattern.Read(t.Context(), strings.NewReader(rle), pattern.Options{})).Grid
	if result := must(Count(t.Context(), grid, Options{Generations: 100_000, Detail: true})); !result.Settled || result.Growth.Kind != "" {
		t.Errorf("got %+v", result)
	}
}
