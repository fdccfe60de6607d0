// Command table measures every workload and prints the tables of docs/performance.md.
package main

import (
	"flag"
	"fmt"
	"regexp"
	"runtime"
	"slices"
	"time"

	"github.com/ebimiso/ebimiso/bench"
)

// A case's turns alternate with those of the others, so that a machine whose
// speed drifts slows them alike. Its figure is its median turn.
const (
	turns     = 21
	turnTicks = 320_000 // agents' ticks in a turn; a turn is at least 8 frames
)

type key struct {
	workload, impl string
	agents         int
}

type results map[key][]float64 // nanoseconds an agent, turn by turn

// ratio compares two cases. Those of one workload are compared turn by turn, which cancels the drift.
func (r results) ratio(a, b key) float64 {
	if a.workload != b.workload {
		return median(r[a]) / median(r[b])
	}
	ratios := make([]float64, turns)
	for i := range ratios {
		ratios[i] = r[a][i] / r[b][i]
	}
	return median(ratios)
}

func main() {
	only := flag.String("only", "", "measure only the workloads that match this `pattern`, and print no ratios")
	flag.Parse()
	r, pattern := results{}, regexp.MustCompile(*only)
	fmt.Printf("%s, %s/%s, %d cores\n\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	fmt.Println("| Workload | Implementation | ns an agent at 1,000 | at 10,000 | at 100,000 |\n|---|---|--:|--:|--:|")
	for _, w := range bench.Workloads {
		if !pattern.MatchString(w.Name) {
			continue
		}
		r.measure(w)
		for _, impl := range w.Impls {
			fmt.Printf("| %s | %s |", w.Name, impl.Name)
			for _, agents := range bench.Sizes {
				fmt.Printf(" %.1f |", median(r[key{w.Name, impl.Name, agents}]))
			}
			fmt.Println()
		}
	}
	if *only == "" {
		r.printRatios()
		fmt.Println("\n| Workload | Search | ms |\n|---|---|--:|")
		printSearches(bench.Plans)
	}
}

func (r results) measure(w bench.Workload) {
	runs := map[key]*bench.Timed{}
	var order []key
	for _, impl := range w.Impls {
		for _, agents := range bench.Sizes {
			k := key{w.Name, impl.Name, agents}
			runs[k], order = bench.Start(impl, agents), append(order, k)
		}
	}
	runtime.GC()
	for range turns {
		for _, k := range order {
			frames := max(8, turnTicks/k.agents)
			runs[k].Advance(1) // takes the caches back
			r[k] = append(r[k], float64(runs[k].Advance(frames))/float64(frames*k.agents))
		}
	}
}

func median[T time.Duration | float64](samples []T) T {
	return slices.Sorted(slices.Values(samples))[len(samples)/2]
}

func printSearches(w bench.Workload) {
	for _, impl := range w.Impls {
		run := bench.Start(impl, 1)
		var samples []time.Duration
		for range turns {
			samples = append(samples, run.Advance(1))
		}
		fmt.Printf("| %s | %s | %.3f |\n", w.Name, impl.Name, median(samples).Seconds()*1000)
	}
}
