package pattern

import (
	"errors"
	"fmt"
	"strings"

	"lifeboard/bitgrid/internal/rule"
)

// A rule such as LifeHistory has seven states. The odd ones are alive and the even ones
// dead, each with a mark of its own.

// hasMarks reports whether the header's rule is such a one.
func (h header) hasMarks() bool {
	name, _, _ := strings.Cut(withoutRemark(h.rule), ":")
	_, marked := rule.History(name)
	return marked
}

const marksDropped = "its rule keeps marks beside the cells, and those were dropped: only the odd states are alive"

// isAlive reports whether a state of such a rule is alive.
func isAlive(state int) (bool, error) {
	const boundary = 6
	switch {
	case state == boundary:
		return false, errors.New("it has cells in the state 6, which kill their neighbours, so it is no two-state pattern")
	case state < 0 || state > boundary:
		return false, fmt.Errorf("it has cells in the state %d, which its rule does not have", state)
	default:
		return state%2 == 1, nil
	}
}
