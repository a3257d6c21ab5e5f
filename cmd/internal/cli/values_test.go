package cli

import (
	"testing"
	"time"

	"lifeboard/bitgrid"
)

func TestValues(t *testing.T) {
	size, sizeErr := ParseSize("20X30")
	bytes, bytesErr := parseMemory("1.5 GiB")
	delay, delayErr := ParseTime("0.25")
	if size != (Size{20, 30}) || bytes != 3<<29 || delay != time.Second/4 {
		t.Error(size, sizeErr, bytes, bytesErr, delay, delayErr)
	}
}

func FuzzValues(f *testing.F) {
	for _, text := range []string{"20x30", "8GiB", "0.37", "10m", "NaN", "-1", "1e99"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if size, err := ParseSize(text); err == nil && (min(size.Rows, size.Columns) < 1 || max(size.Rows, size.Columns) > bitgrid.MaxSide) {
			t.Error(size)
		}
		if bytes, err := parseMemory(text); err == nil && bytes < 1 {
			t.Error(bytes)
		}
		if density, err := parseDensity(text); err == nil && !(*density >= 0 && *density <= 1) {
			t.Error(*density)
		}
		if interval, err := parseInterval(text); err == nil && interval <= 0 {
			t.Error(interval)
		}
	})
}
