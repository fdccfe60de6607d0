// Command growth measures how the cost of a frame grows with the size of a
// game, and prints Markdown tables. Each load runs at a usual size and at ten
// times that, with default options, so a ratio of 10 is linear.
//
//	go run ./growth                   every row
//	go run ./growth -only '^sees/'    some rows
//	go run ./growth -only '^feature/' the table of docs/performance.md
package main

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"runtime"

	"github.com/ebimiso/ebimiso/bench/internal/measure"
)

var (
	only    = flag.String("only", "", "measure only the rows whose names match this `pattern`")
	profile = flag.String("cpuprofile", "", "write a CPU profile to this `file`")
)

func main() {
	flag.Parse()
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "growth:", err)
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
	fmt.Printf("%s, %s/%s, one thread. Unless a table says otherwise, a load is run %d times, and each frame counts with the least of its times.\n",
		runtime.Version(), runtime.GOOS, runtime.GOARCH, runs)
	r := &measure.Report{Out: os.Stdout, Only: pattern}
	reportSearches(r)
	reportNoises(r)
	reportFeatures(r)
	reportPlanners(r)
	reportSaves(r)
	r.PrintTargets()
	return nil
}
