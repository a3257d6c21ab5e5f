//go:build unix

package cmd_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"testing"
)

// ask makes a request with some headers, and returns its status.
func ask(address, body string, headers ...string) int {
	request := must(http.NewRequest(map[bool]string{true: http.MethodGet, false: http.MethodPost}[body == ""], address, strings.NewReader(body)))
	for i := 0; i < len(headers); i += 2 {
		if request.Header.Set(headers[i], headers[i+1]); headers[i] == "Host" {
			request.Host = headers[i+1]
		}
	}
	response := must(http.DefaultClient.Do(request))
	defer response.Body.Close()
	must(io.Copy(io.Discard, response.Body))
	return response.StatusCode
}

// awaitGeneration follows a window's states until it is past a generation.
func awaitGeneration(address string, least int64) {
	response := must(http.Get(address + "states"))
	defer response.Body.Close()
	var state struct {
		Generation int64 `json:"generation,string"`
	}
	for lines := bufio.NewReader(response.Body); state.Generation < least; {
		if data, ok := strings.CutPrefix(must(lines.ReadString('\n')), "data: "); ok {
			must(0, json.Unmarshal([]byte(data), &state))
		}
	}
}

func TestTheWindowRefusesStrangersAndNonsense(t *testing.T) {
	view := serve(t, "", "life", "view", "--pattern", "blinker", "--size", "9", "--no-browser")
	at, root := view.address, "http://"+must(url.Parse(view.address)).Host
	const quit, frame = `{"do":"quit"}`, "frame?top=%v&left=0&rows=%v&columns=%v&shrink=%v"
	for _, request := range []struct{ got, want int }{
		{ask(at, ""), 200},
		{ask(at, "", "Host", "localhost:1234"), 200}, // through a tunnel
		{ask(at+"command", `{"do":"play"}`, "Origin", root), 200},
		{ask(at+fmt.Sprintf(frame, -5, 20, 20, 2), ""), 200},

		{ask(root+"/", ""), 403},
		{ask(root+"/command", quit), 403},
		{ask(root+"/AAAAAAAAAAAAAAAAAAAAAAAAAA/command", quit), 403},
		{ask(at+"command", quit, "Host", "stranger.example"), 403},
		{ask(at+"command", quit, "Origin", "http://stranger.example"), 403},
		{ask(at+"command", quit, "Origin", "null"), 403},

		{ask(at+"frame", ""), 400},
		{ask(at+fmt.Sprintf(frame, 0, 1e9, 1, 1), ""), 400},
		{ask(at+fmt.Sprintf(frame, 0, 16000, 16000, 1), ""), 400},
		{ask(at+fmt.Sprintf(frame, 0, -1, 1, 1), ""), 400},
		{ask(at+fmt.Sprintf(frame, 0, 1, 1, 0), ""), 400},
		{ask(at+fmt.Sprintf(frame, 0, 1, 1, 3), ""), 400},
		{ask(at+fmt.Sprintf(frame, "9223372036854775807", 1, 1, 1), ""), 400},
		{ask(at+"command", `{"do":"click"}`), 400},
		{ask(at+"command", `{"do":"click","cells":[[9,0]]}`), 400},
		{ask(at+"command", `{"do":"draw","cells":[[-9223372036854775808,1e99]]}`), 400},
		{ask(at+"command", `{"do":"speed","speed":0}`), 400},
		{ask(at+"command", `{"do":"pattern","name":"gosper-gun"}`), 400}, // too large
		{ask(at+"command", `{"do":"dance"}`), 400},
	} {
		if request.got != request.want {
			t.Errorf("a request got %d, want %d", request.got, request.want)
		}
	}
	awaitGeneration(at, 3)
	ask(at+"command", quit)
	view.wantStatus(t, 0)
}

func TestAPageThatReadsNothingHoldsNothingUp(t *testing.T) {
	view := serve(t, "", "life", "view", "--pattern", "gosper-gun", "--size", "100", "--no-browser")
	at := must(url.Parse(view.address))
	for _, route := range []string{"states", "frame?top=0&left=0&rows=4000&columns=4000&shrink=1", "save"} {
		stalled := must(net.Dial("tcp", at.Host))
		defer stalled.Close()
		must(fmt.Fprintf(stalled, "GET %s%s HTTP/1.1\r\nHost: %s\r\n\r\n", at.Path, route, at.Host))
	}
	ask(view.address+"command", `{"do":"speed","speed":1000000000}`)
	ask(view.address+"command", `{"do":"play"}`)
	awaitGeneration(view.address, 100_000)
	ask(view.address+"command", `{"do":"quit"}`)
	view.wantStatus(t, 0)
}

func TestWindowsWithoutABrowserOrAPortEndPlainly(t *testing.T) {
	for _, args := range [][]string{{"life", "view"}, {"life", "lab"}, {"playlife", "../testdata/simple.init", "5", "Graphic"}} {
		for signal, status := range signalStatuses {
			window := serve(t, "9\n9\n", args...)
			if line := must(window.complaints.ReadString('\n')); !strings.Contains(line, "open that address yourself") {
				t.Errorf("%v said %q", args, line)
			}
			output, err := command(t.Context(), append(args, "--port", must(url.Parse(window.address)).Port())...).CombinedOutput()
			if statusOf(err) != 1 || !strings.HasSuffix(string(output), "address already in use; give another --port, or none to get a free one\n") {
				t.Errorf("%v on a busy port: %v, %s", args, err, output)
			}
			must(0, window.Process.Signal(signal))
			window.wantStatus(t, status)
		}
	}
}

// The gun has made 167 million cells by then, which would not fit in the memory as a crop.
func TestACopyOfTooManyCellsIsRefusedBeforeItIsMade(t *testing.T) {
	view := serve(t, "", "life", "view", "--pattern", "gosper-gun", "--max-memory", "64MB", "--no-browser")
	ask(view.address+"command", `{"do":"go","generation":"1e9"}`)
	awaitGeneration(view.address, 1e9)
	for query, want := range map[string]string{
		"": "more than 10,000,000 cells",
		"?top=-9&left=-9&rows=100000000&columns=100000000": "more than 10,000,000 cells",
		"?top=-900&left=0&rows=99&columns=99":              "no live cells",
		"?top=-99&left=-99&rows=999&columns=999":           "rule = B3/S23",
	} {
		response := must(http.Get(view.address + "copy" + query))
		if got := string(must(io.ReadAll(response.Body))); !strings.Contains(got, want) {
			t.Errorf("copy%s gave %.200q", query, got)
		}
		must(0, response.Body.Close())
	}
}
