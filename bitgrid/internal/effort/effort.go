// Package effort says how hard the tests try. They are quick unless LIFEBOARD_LONG is set.
package effort

import "os"

// Long reports whether the long suite is asked for.
func Long() bool { return os.Getenv("LIFEBOARD_LONG") != "" }

// Spares reports whether to leave out case i, of which the quick suite takes one in n.
func Spares(i, n int) bool { return i%n != 0 && !Long() }
