//go:build unix

package cmd_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/gobwas/ws"
	"github.com/gobwas/ws/wsutil"

	"lifeboard/testdata/testenv"
)

// A firefox is a page in a headless Firefox, driven through WebDriver BiDi.
type firefox struct {
	*testing.T
	socket    net.Conn
	page      string
	downloads string
}

type object = map[string]any

func openFirefox(t *testing.T, address string) *firefox {
	program, profile := testenv.Need(t, "firefox-esr"), must(os.MkdirTemp("", "profile"))
	f := &firefox{T: t, downloads: t.TempDir()}
	var preferences string
	for name, value := range (object{"browser.download.folderList": 2, "browser.download.dir": f.downloads, "browser.download.alwaysOpenPanel": false, "network.dns.disabled": true}) {
		preferences += fmt.Sprintf("user_pref(%q, %s);\n", name, must(json.Marshal(value)))
	}
	must(0, os.WriteFile(filepath.Join(profile, "user.js"), []byte(preferences), 0o600))
	browser := command(t.Context(), program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0")
	browser.Env = append(os.Environ(), "HOME="+profile)
	log := bufio.NewReader(must(browser.StderrPipe()))
	must(0, browser.Start())
	t.Cleanup(func() {
		_, _, _ = syscall.Kill(-browser.Process.Pid, syscall.SIGKILL), browser.Wait(), os.RemoveAll(profile)
	})
	var listening string
	for listening == "" {
		listening = regexp.MustCompile(`ws://127\.0\.0\.1:\d+`).FindString(must(log.ReadString('\n')))
	}
	go func() { _, _ = io.Copy(io.Discard, log) }()
	var err error
	f.socket, _, _, err = ws.Dial(t.Context(), listening+"/session")
	must(0, err)
	must(0, f.socket.SetDeadline(time.Now().Add(2*time.Minute)))
	f.call("session.new", object{"capabilities": object{}})
	f.page = fmt.Sprint(f.call("browsingContext.create", object{"type": "tab"})["context"])
	f.call("browsingContext.navigate", object{"context": f.page, "url": address, "wait": "complete"})
	return f
}

func (f *firefox) call(method string, parameters object) object {
	f.Helper()
	must(0, wsutil.WriteClientText(f.socket, must(json.Marshal(object{"id": 1, "method": method, "params": parameters}))))
	var answer struct{ Result object }
	text := must(wsutil.ReadServerText(f.socket))
	if must(0, json.Unmarshal(text, &answer)); answer.Result == nil || answer.Result["type"] == "exception" {
		f.Fatalf("%s: %s", method, text)
	}
	return answer.Result
}

func (f *firefox) waitFor(condition string) {
	f.Helper()
	f.call("script.evaluate", object{"target": object{"context": f.page}, "awaitPromise": true, "expression": waiting(condition, "0")})
}

// press presses each of some chords. The keys of one are held together.
func (f *firefox) press(chords ...string) {
	var actions []object
	for _, chord := range chords {
		for _, kind := range []string{"keyDown", "keyUp"} {
			for _, key := range chord {
				actions = append(actions, object{"type": kind, "value": string(key)})
			}
		}
	}
	f.call("input.performActions", object{"context": f.page, "actions": []object{{"type": "key", "id": "keys", "actions": actions}}})
}

func TestCopyPasteAndSaveInFirefox(t *testing.T) {
	const ctrl, enter, left = "\ue009", "\ue007", "\ue012"
	f := openFirefox(t, serve(t, "", "life", "view", "--pattern", "glider", "--no-browser").address)
	f.waitFor(`text("population") == 5`)
	f.press(ctrl+"a", ctrl+"c")
	f.waitFor(`text("message") == "Copied as RLE."`)
	f.press(left, left, ctrl+"v")
	f.waitFor(`!clip.hidden`)
	f.press(enter)
	f.waitFor(`text("population") == 10`)

	f.press(ctrl+"a", ctrl+"x", ctrl+"v")
	f.waitFor(`!clip.hidden && text("population") == 0`)
	f.press(enter)
	f.waitFor(`text("population") == 10`)

	f.press("s")
	saved := filepath.Join(f.downloads, "generation-0.rle")
	for end := time.Now().Add(30 * time.Second); time.Now().Before(end); time.Sleep(20 * time.Millisecond) {
		if text, _ := os.ReadFile(saved); strings.Contains(string(text), "!") {
			break
		}
	}
	if found := outputOf("life", "objects", saved); !strings.Contains(found, " 2  Glider") {
		t.Errorf("the saved file has %s", found)
	}
}
