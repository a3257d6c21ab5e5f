package viewer

import (
	"os"
	"runtime"

	"github.com/pkg/browser"
	"github.com/spf13/cobra"

	"lifeboard/cmd/internal/cli"
)

// Settings are the flags of every command that has a window.
type Settings struct {
	Port      int // 0 is any free one
	NoBrowser bool
	Say       func(format string, args ...any)
}

// AddFlags adds the flags, and makes the window speak in the command's name.
func (s *Settings) AddFlags(command *cobra.Command) {
	cli.Flag(command, &s.Port, "port", "N", cli.Whole(0, 65535), "the window's port on this machine (default: any free one)")
	command.Flags().BoolVar(&s.NoBrowser, "no-browser", false, "print the window's address, and open no browser")
	s.Say = func(format string, args ...any) { cli.Say(command, format, args...) }
}

// Announce prints the page's address, and opens it in a browser if there is one.
func (w *Window) Announce() {
	w.settings.Say("the window is at %s", w.address)
	if w.settings.NoBrowser {
		return
	}
	const advice = "no browser could be opened; open that address yourself"
	// Without a desktop, the opener would put a text browser in the terminal.
	if runtime.GOOS != "windows" && runtime.GOOS != "darwin" && os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY")+os.Getenv("BROWSER") == "" {
		w.settings.Say(advice)
		return
	}
	browser.Stdout, browser.Stderr = nil, nil
	go func() {
		if browser.OpenURL(w.address) != nil && !w.Watched() && w.ctx.Err() == nil {
			w.settings.Say(advice)
		}
	}()
}
