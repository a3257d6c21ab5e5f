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

func TestCounts(t *testing.T) {
	for text, want := range map[string]int64{
		"1e9": 1e9, "2^30": 1 << 30, "1,000,000": 1e6, "1_000_000": 1e6, "1.5E3": 1500, "007": 7, "9223372036854775807": 1<<63 - 1,
		"2^63": -1, "1e19": -1, "1.55e1": -1, "1,00": -1, "0,100": -1, "1.000": -1, "1__0": -1, "-2^2": -1, "0x10": -1, "": -1,
	} {
		if got, err := ParseCount(text); err != nil && want >= 0 || err == nil && got != want {
			t.Errorf("%q gave %d, %v", text, got, err)
		}
	}
	if size, err := ParseSize("100,200"); err == nil {
		t.Error(size)
	}
}

func FuzzValues(f *testing.F) {
	for _, text := range []string{"20x30", "8GiB", "0.37", "10m", "NaN", "-1", "1e99", "2^30", "1,000", "-5,0,1e3,2"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if size, err := ParseSize(text); err == nil && (min(size.Rows, size.Columns) < 1 || max(size.Rows, size.Columns) > bitgrid.MaxSide) {
			t.Error(size)
		}
		if count, err := ParseCount(text); err == nil && count < 0 {
			t.Error(count)
		}
		if bytes, err := parseMemory(text); err == nil && bytes < 1 {
			t.Error(bytes)
		}
		if density, err := ParseDensity(text); err == nil && !(density >= 0 && density <= 1) {
			t.Error(density)
		}
		if crop, err := parseCrop(text); err == nil && (crop.Empty() || max(crop.Rows, crop.Columns) > bitgrid.MaxSide) {
			t.Error(crop)
		}
		if interval, err := parseInterval(text); err == nil && interval <= 0 {
			t.Error(interval)
		}
	})
}
