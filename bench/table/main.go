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

type results map[key]float64 // nanoseconds an agent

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
				fmt.Printf(" %.1f |", r[key{w.Name, impl.Name, agents}])
			}
			fmt.Println()
		}
	}
	if *only == "" {
		r.printRatios()
		fmt.Println("\n| Workload | Search | ms |\n|---|---|--:|")
		printSearches(bench.Paths)
		printSearches(bench.Plans)
	}
}

func (r results) measure(w bench.Workload) {
	runs, samples := map[key]*bench.Timed{}, map[key][]float64{}
	var order []key
	for _, impl := range w.Impls {
		// The peer goes last and alone, since its garbage would slow the others.
		if impl.Name == "go-behaviortree" && len(w.Impls) > 1 {
			defer r.measure(bench.Workload{Name: w.Name, Impls: []bench.Impl{impl}})
			continue
		}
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
			samples[k] = append(samples[k], float64(runs[k].Advance(frames))/float64(frames*k.agents))
		}
	}
	for _, k := range order {
		r[k] = median(samples[k])
	}
}

func median[T time.Duration | float64](samples []T) T {
	slices.Sort(samples)
	return samples[len(samples)/2]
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
