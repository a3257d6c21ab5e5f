package cycle

import (
	"reflect"
	"testing"
)

func FuzzHistory(f *testing.F) {
	f.Add("stride 48\nsample 0 5 1f\nsample 48 6 2e")
	f.Fuzz(func(t *testing.T, text string) {
		var read, again History
		if read.UnmarshalText([]byte(text)) != nil {
			return
		}
		written, _ := read.MarshalText()
		if err := again.UnmarshalText(written); err != nil || !reflect.DeepEqual(read, again) {
			t.Errorf("%q became %q: %v", text, written, err)
		}
	})
}
