package run

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A Stop says what may end a run before its limit.
type Stop uint8

// The kinds of stop.
const (
	StopStatic Stop = iota // the first generation that equals the one before it
	StopCycle              // the first that equals any earlier one
	StopNever
)

var stopNames = []string{StopStatic: "static", StopCycle: "cycle", StopNever: "never"}

// String returns "static", "cycle" or "never".
func (s Stop) String() string {
	if int(s) >= len(stopNames) {
		return fmt.Sprintf("Stop(%d)", s)
	}
	return stopNames[s]
}

// MarshalText returns the same as String.
func (s Stop) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads what String returns, in any letter case.
func (s *Stop) UnmarshalText(text []byte) error {
	i := slices.Index(stopNames, strings.ToLower(string(text)))
	if i < 0 {
		return errors.New("use static, cycle or never")
	}
	*s = Stop(i)
	return nil
}

// An Ending says why a run ended.
type Ending string

// The endings of a run.
const (
	Limit       Ending = "limit"
	Static      Ending = "static"
	Cycle       Ending = "cycle"
	Population  Ending = "population" // above the greatest
	Interrupted Ending = "interrupted"
)
