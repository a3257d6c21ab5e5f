package schedule

import (
	"math"
	"slices"
	"testing"
)

// Ten a decade are Renard's series R10, before it is rounded for engineers.
func TestALogarithmicScaleReachesTheLastGeneration(t *testing.T) {
	s := Schedule{First: 5, PerDecade: 10}
	var offsets []int64
	for at := s.First; at < math.MaxInt64; at += min(s.Until(at), math.MaxInt64-at) {
		offsets = append(offsets, at-s.First)
	}
	want := []int64{0, 1, 2, 3, 4, 5, 6, 8, 10, 13, 16, 20, 25, 32, 40, 50, 63, 79, 100, 126, 158, 200, 251, 316}
	if !slices.Equal(offsets[:len(want)], want) || !slices.Contains(offsets, 1e18) || offsets[len(offsets)-1] != 7_943_282_347e9 {
		t.Error(offsets)
	}
	if got := s.Before(math.MaxInt64); got != int64(len(offsets)) || s.Before(105) != 18 || !s.Due(105) || s.Due(106) {
		t.Error(got, s.Before(105))
	}
}
