// Command paths measures path finding, hordes and solid crowds, and prints Markdown
// tables. Most figures are ratios to one of two yardsticks from the same run: a
// plain A*, or a flood, which is one Dijkstra search over the whole map.
//
//	go run ./paths                    every row, on maps of its own
//	go run ./paths -only '^horde/'    some rows
//	go run ./paths -maps DIR          also on the Moving AI maps in a folder
//	go run ./paths -maps DIR -check   no times, but every query of those maps
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"regexp"
	"runtime"

	"github.com/ebimiso/ebimiso/bench/internal/measure"
)

const (
	levelSide = 512
	sceneSide = 256
)

// In each pass the contenders take turns, so that a machine whose speed drifts slows them alike.
const (
	passes         = 5
	queriesPerPass = 40
)

var (
	only    = flag.String("only", "", "measure only the rows whose names match this `pattern`")
	folder  = flag.String("maps", "", "also use each NAME.map and NAME.map.scen in this `folder`")
	check   = flag.Bool("check", false, "check the answer to every query in the folder of -maps, and time nothing")
	profile = flag.String("cpuprofile", "", "write a CPU profile to this `file`")
)

func main() {
	flag.Parse()
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "paths:", err)
		os.Exit(1)
	}
}

func run() error {
	pattern, err := regexp.Compile(*only)
	if err != nil {
		return fmt.Errorf("-only: %w", err)
	}
	var fileLevels []level
	if *folder != "" {
		if fileLevels, err = readLevels(os.DirFS(*folder)); err != nil {
			return fmt.Errorf("%s: %w", *folder, err)
		}
	} else if *check {
		return errors.New("-check needs a folder; give one with -maps")
	}
	r := &measure.Report{Out: os.Stdout, Only: pattern}
	levels := withCostlyVariants(append(ownLevels(levelSide, passes*queriesPerPass+1), fileLevels...))

	stop, err := measure.Begin(*profile)
	if err != nil {
		return err
	}
	defer stop()
	if *check {
		return checkLevels(r, fileLevels)
	}
	fmt.Printf("%s, %s/%s, one thread. Unless a table says otherwise, a time is the median of %d passes, and a ratio is the median of the passes' ratios.\n",
		runtime.Version(), runtime.GOOS, runtime.GOARCH, passes)
	reportFind(r, levels)
	reportLinked(r, levels)
	reportSetup(r, levels)
	reportFlows(r, levels)
	reportObstacles(r, sceneSide)
	reportWalled(r, sceneSide, 50)
	reportHordes(r, hordeOptions{side: sceneSide, monsters: 2000, frames: 900})
	reportCrowds(r)
	reportPlatforms(r)
	reportOtherMaps(r)
	r.PrintTargets()
	return nil
}
