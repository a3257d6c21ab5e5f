package cycle

import (
	"errors"
	"fmt"
	"strings"
)

const strideLine, sampleLine = "stride %d", "sample %d %d %x"

var errText = errors.New("the samples of a search for a cycle are damaged")

// MarshalText returns a line for the stride, and one for each sample.
func (h *History) MarshalText() ([]byte, error) {
	text := fmt.Appendf(nil, strideLine, h.stride)
	for _, s := range h.samples {
		text = fmt.Appendf(text, "\n"+sampleLine, s.generation, s.Population, s.Sum)
	}
	return text, nil
}

// UnmarshalText reads what MarshalText returns.
func (h *History) UnmarshalText(text []byte) error {
	*h = History{}
	lines := strings.Split(string(text), "\n")
	if _, err := fmt.Sscanf(lines[0], strideLine, &h.stride); err != nil {
		return errText
	}
	last := int64(-1)
	for _, line := range lines[1:] {
		var s sample
		_, err := fmt.Sscanf(line, sampleLine, &s.generation, &s.Population, &s.Sum)
		if err != nil || s.generation <= last || h.stride < 1 || last >= 0 && s.generation-last > h.stride {
			return errText
		}
		h.samples, last = append(h.samples, s), s.generation
	}
	return nil
}
