// Package testenv builds, finds and runs programs for this module's tests, and says how long the
// tests should be. It lies under testdata so that every test can import it, and it is no part of the library.
package testenv

import "os"

// Long reports whether LIFEBOARD_LONG asks for the long suite.
func Long() bool { return os.Getenv("LIFEBOARD_LONG") != "" }

// LeavesOut reports whether to leave out case i, of which the quick suite takes one in n.
func LeavesOut(i, n int) bool { return i%n != 0 && !Long() }
