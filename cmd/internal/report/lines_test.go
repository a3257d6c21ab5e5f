package report

import (
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/batch"
	"lifeboard/bitgrid/run"
)

var someOutcomes = []batch.Outcome[run.Summary]{
	{Task: batch.Task{Name: `a "b",<c>`, Index: 7}, Value: run.Summary{
		Rows: 3, Columns: 4, Top: new(-5), Left: new(6), Edges: bitgrid.Open, Seed: new(uint64(1<<64 - 1)), Density: new(0.37), Generation: 8, Population: 9,
		Ending: run.Cycle, Period: 2, Hash: bitgrid.Hash{High: 1, Low: 1 << 63}, Seconds: 0.25, CellsPerSecond: 384, Kernel: "avx2", Workers: 2, Algorithm: "tiles",
	}},
	{Task: batch.Task{Name: "plain"}, Value: run.Summary{Ending: run.Limit}},
	{Task: batch.Task{Name: "=bad", Index: 9, Rule: new(bitgrid.Rule)}, Err: errors.New("it is, alas, bad")},
}

func TestALineIsTheJSONOfItsSummary(t *testing.T) {
	for _, o := range someOutcomes[:2] {
		var got, want strings.Builder
		err := errors.Join((&Lines{To: &got, Stack: true}).Print([]batch.Outcome[run.Summary]{o}), json.NewEncoder(&want).Encode(struct {
			File  string `json:"file"`
			Index int64  `json:"index"`
			run.Summary
		}{o.Name, o.Index, o.Value}))
		if err != nil || got.String() != want.String() {
			t.Errorf("got %s want %s%v", &got, &want, err)
		}
	}
}

func TestEachValueIsUnderItsColumn(t *testing.T) {
	var text strings.Builder
	if err := (&Lines{To: &text, CSV: true, Stack: true}).Print(someOutcomes); err != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(strings.NewReader(text.String())).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []string{
		`file=a "b",<c> index=7 rows=3 columns=4 top=-5 left=6 rule=B3/S23 edges=open generation=8 population=9 stop=cycle period=2 hash=00000000000000018000000000000000 seconds=0.25 cells_per_second=384 kernel=avx2 workers=2 `,
		"file=plain index=0 rows=0 columns=0 rule=B3/S23 edges=hard generation=0 population=0 stop=limit seconds=0 cells_per_second=0 workers=0 ",
		"file='=bad index=9 rule=B3/S23 error=it is, alas, bad ",
	} {
		got := ""
		for column, value := range rows[1+i] {
			if value != "" {
				got += fmt.Sprintf("%s=%s ", rows[0][column], value)
			}
		}
		if got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}
