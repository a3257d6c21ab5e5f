package objects_test

import (
	"context"
	"fmt"
	"strings"

	"lifeboard/bitgrid/objects"
	"lifeboard/bitgrid/pattern"
)

func Example() {
	ctx := context.Background()
	pentomino, err := pattern.Read(ctx, strings.NewReader("b2o$2o$bo!"), pattern.Options{})
	if err != nil {
		panic(err)
	}
	result, err := objects.Count(ctx, pentomino.Grid, objects.Options{Generations: 10_000, Detail: true})
	if err != nil {
		panic(err)
	}
	fmt.Println("settled at", result.Lifespan)
	for _, object := range result.Objects[:2] {
		fmt.Println(object.Count, object.Name)
	}
	// Output:
	// settled at 1103
	// 8 Block
	// 6 Glider
}
