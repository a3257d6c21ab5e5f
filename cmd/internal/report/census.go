package report

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/batch"
	"lifeboard/bitgrid/objects"
	"lifeboard/cmd/internal/cli"
)

// A Census prints the objects of universes: their totals, or a line for each.
type Census struct {
	To                         io.Writer
	CSV, JSON, Each            bool
	Soups                      bool // whether universes go by their seeds, and not their files
	Single                     bool // whether there is just one
	Generations, MaxPopulation int64
	Setting                    Setting // if there are several
	NextSeed                   *uint64 // if it was interrupted
	View                       string  // the command that shows a soup, but for its seed

	totals objects.Census[any]
	last   objects.Result
	begun  bool // whether anything has been printed
}

// A document is a census, as JSON has it.
type document struct {
	Seed       any           `json:"seed,omitzero"`
	File       any           `json:"file,omitzero"`
	Error      string        `json:"error,omitzero"`
	Universes  *int64        `json:"universes,omitzero"`
	Unsettled  []any         `json:"unsettled,omitzero"`
	Growing    []growing     `json:"growing,omitzero"`
	Above      []any         `json:"above_max_population,omitzero"`
	Lifespan   *int64        `json:"lifespan,omitzero"`
	MinRule    *bitgrid.Rule `json:"min_rule,omitzero"`
	MaxRule    *bitgrid.Rule `json:"max_rule,omitzero"`
	Longest    []longLived   `json:"longest,omitzero"`
	Objects    []object      `json:"objects,omitzero"`
	Alone      []object      `json:"standing_alone,omitzero"`
	NextSeed   *uint64       `json:"next_seed,omitzero"`
	Stop       string        `json:"stop,omitzero"`
	Generation *int64        `json:"generation,omitzero"`
	Setting
}

type growing struct {
	Seed    any                `json:"seed,omitzero"`
	File    any                `json:"file,omitzero"`
	Kind    objects.GrowthKind `json:"kind"`
	Period  int                `json:"period,omitzero"`
	Moves   [2]int             `json:"moves,omitzero"`
	Cells   int64              `json:"cells_per_period,omitzero"`
	Apgcode string             `json:"apgcode,omitzero"`
}

type longLived struct {
	Seed     any   `json:"seed"`
	Lifespan int64 `json:"lifespan"`
}

type object struct {
	Apgcode string `json:"apgcode"`
	Count   int64  `json:"count"`
	Period  int    `json:"period"`
	First   any    `json:"first"`
	Name    string `json:"name,omitzero"`
	Moves   [2]int `json:"moves,omitzero"`
	Speed   string `json:"speed,omitzero"`
	Wall    bool   `json:"wall,omitzero"`
	Wraps   bool   `json:"wraps,omitzero"`
}

func objectOf(o objects.Object, first any) object {
	return object{o.Apgcode, o.Count, o.Period, first, o.Name, o.Moves, o.Speed(), o.Wall, o.Wraps}
}

func (c *Census) labelOf(task batch.Task) any {
	if c.Soups {
		return task.Soup.Seed
	}
	return task.Name
}

// labelName says what labelOf returns.
func (c *Census) labelName() string {
	if c.Soups {
		return "seed"
	}
	return "file"
}

// ErrorOf returns the error of a universe, with its name.
func (c *Census) ErrorOf(o batch.Outcome[Counted]) error {
	err := cli.Advise(o.Err)
	switch {
	case c.Soups:
		return fmt.Errorf("seed %d: %w", o.Soup.Seed, err)
	case strings.Contains(err.Error(), o.Name):
		return err
	default:
		return fmt.Errorf("%s: %w", o.Name, err)
	}
}

// Add counts a universe, or prints its line.
func (c *Census) Add(o batch.Outcome[Counted]) error {
	if c.Each {
		c.totals = objects.Census[any]{}
	}
	if o.Err == nil {
		c.totals.Add(c.labelOf(o.Task), o.Value.Result)
		c.last = o.Value.Result
	}
	if !c.Each {
		return nil
	}
	return c.printEach(o)
}

// LongerThan is [objects.Census.LongerThan].
func (c *Census) LongerThan() int64 { return c.totals.LongerThan() }

func (c *Census) document() document {
	d := document{Setting: c.Setting, Above: c.totals.Above, Universes: &c.totals.Universes, Unsettled: append([]any{}, c.totals.Unsettled...), Objects: []object{}, NextSeed: c.NextSeed}
	for _, total := range c.totals.Totals() {
		d.Objects = append(d.Objects, objectOf(total.Object, total.First))
	}
	for _, find := range c.totals.Growing {
		g := growing{nil, find.Label, find.Value.Kind, find.Value.Period, find.Value.Moves, find.Value.CellsPerPeriod, find.Value.Apgcode}
		if c.Soups {
			g.Seed, g.File = g.File, nil
		}
		d.Growing = append(d.Growing, g)
	}
	for _, find := range c.totals.Longest {
		if c.Soups && !c.Single && !c.Each {
			d.Longest = append(d.Longest, longLived{find.Label, find.Value})
		}
	}
	if !c.Single && !c.Each || c.totals.Universes == 0 {
		return d
	}
	d.Stop, d.Generation = stopOf(c.last), c.last.Above
	if c.last.Settled {
		d.Lifespan, d.MinRule, d.MaxRule = &c.last.Lifespan, c.last.MinRule, c.last.MaxRule
	} else if c.last.Above == nil {
		d.Alone = []object{}
		for _, o := range c.last.Objects {
			d.Alone = append(d.Alone, objectOf(o, d.Unsettled[0]))
		}
	}
	return d
}

// Print prints the totals, unless each universe has had its line. Those of another setting may follow.
func (c *Census) Print(warn func(string)) error {
	d := c.document()
	defer func() { c.totals = objects.Census[any]{} }()
	switch {
	case c.Each:
		return nil
	case c.JSON:
		return json.NewEncoder(c.To).Encode(d)
	case c.CSV:
		if d.Alone != nil {
			why := "unsettled after " + cli.Counted(c.Generations, "generation")
			if d.Growing != nil {
				why = d.Growing[0].String()
			}
			warn(c.Setting.prefix() + "it is " + why + "; these are the objects that stand alone so far")
			return c.writeCSV(d.Alone)
		}
		if len(d.Unsettled) > 0 {
			warn(c.Setting.prefix() + c.unsettled(d))
		}
		return c.writeCSV(d.Objects)
	default:
		text := c.Setting.prefix() + c.describe(d)
		if c.begun {
			text = "\n" + text
		}
		c.begun = true
		_, err := io.WriteString(c.To, text)
		return err
	}
}
