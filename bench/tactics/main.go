// Command tactics measures what the features of package tactics add to a frame, and prints
// Markdown tables. The yardstick is a flood: one Dijkstra search over the whole map.
//
//	go run ./tactics                  every row
//	go run ./tactics -only '^pick/'   some rows
package main

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"runtime"
	"slices"

	"github.com/ebimiso/ebimiso/bench/internal/measure"
)

var (
	only    = flag.String("only", "", "measure only the rows whose names match this `pattern`")
	profile = flag.String("cpuprofile", "", "write a CPU profile to this `file`")
)

func main() {
	flag.Parse()
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "tactics:", err)
		os.Exit(1)
	}
}

func run() error {
	pattern, err := regexp.Compile(*only)
	if err != nil {
		return fmt.Errorf("-only: %w", err)
	}
	stop, err := measure.Begin(*profile)
	if err != nil {
		return err
	}
	defer stop()
	fmt.Printf("%s, %s/%s, one thread.\n", runtime.Version(), runtime.GOOS, runtime.GOARCH)
	r := &measure.Report{Out: os.Stdout, Only: pattern}
	reportLoads(r, slices.Concat(pickLoads, influenceLoads))
	r.PrintTargets()
	return nil
}
