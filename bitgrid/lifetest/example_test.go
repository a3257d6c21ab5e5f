package lifetest_test

import (
	"fmt"

	"lifeboard/bitgrid/lifetest"
)

func Example() {
	u := lifetest.New(3, 3)
	u.Draw(1, 0, "+++")
	u.Step()
	fmt.Print(u)
	// Output:
	// -+-
	// -+-
	// -+-
}
