package cli

import (
	"errors"
	"fmt"

	"lifeboard/bitgrid"
	"lifeboard/bitgrid/pattern"
)

// Advise adds to an error of the library the flag that would fix it, if one would.
func Advise(err error) error {
	var advice string
	_, short := errors.AsType[*bitgrid.MemoryError](err)
	switch {
	case short:
		advice = "; use a smaller universe, or set the limit with --max-memory"
	case errors.Is(err, pattern.ErrNoGrid):
		advice = " with --size"
	case errors.Is(err, pattern.ErrNoRoom):
		advice = "; give a larger --size"
	case errors.Is(err, pattern.ErrStack):
		advice = "; give it to 'life batch' as the only file"
	case errors.Is(err, pattern.ErrUnfinished):
		advice = "; go on with --resume, or remove it"
	default:
		return err
	}
	return fmt.Errorf("%w%s", err, advice)
}
