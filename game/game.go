// Package game is the demo: a menu of scenes, which run in a window or
// headless. The scenes are in its internal folder, and docs/demo.md describes them.
package game

import (
	"errors"
	"flag"
	"fmt"
	"io"
)

// Main runs the demo with the command line's arguments, the program's name left
// out. It returns the exit status: 0 when done, 1 after a problem, 2 for wrong usage.
func Main(args []string, stdout, stderr io.Writer) int {
	o, err := parseOptions(args, stderr)
	if errors.Is(err, flag.ErrHelp) {
		return 0
	}
	if err != nil {
		return 2
	}
	run := runWindow
	if o.headless {
		run = runHeadless
	}
	page, err := startEditor(&o, stderr)
	if err == nil {
		defer page.close()
		err = run(o, page, stdout, stderr)
	}
	if err != nil {
		fmt.Fprintln(stderr, "demo:", err)
		return 1
	}
	return 0
}
