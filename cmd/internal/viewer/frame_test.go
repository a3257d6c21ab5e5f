package viewer

import (
	"net/url"
	"testing"

	"lifeboard/bitgrid"
)

func FuzzParseView(f *testing.F) {
	f.Add("top=-64&left=128&rows=700&columns=1200&shrink=32")
	f.Add("top=0&left=0&rows=16384&columns=2000&shrink=1073741824")
	f.Fuzz(func(t *testing.T, text string) {
		query, _ := url.ParseQuery(text) // as the server does, it keeps what it can
		area, shrink, err := parseView(query)
		if err == nil && (area.Empty() || area.Bottom() < area.Top || area.Right() < area.Left || area.Rows/shrink > mostPixels/(area.Columns/shrink)) {
			t.Errorf("it allows %v at %d", area, shrink)
		}
	})
}

func FuzzNew(f *testing.F) {
	f.Add("20x30", "torus", "B36/S23", "0.5", "7")
	f.Fuzz(func(t *testing.T, size, edges, rule, density, seed string) {
		config, soup, err := form{size, edges, rule, density, seed}.parse()
		if err != nil {
			return
		}
		if _, err := bitgrid.New(config); err != nil || soup.Density < 0 || soup.Density > 1 {
			t.Error(config, soup, err)
		}
	})
}
