package main

import (
	"fmt"

	"github.com/ebimiso/ebimiso/bench"
)

// printRatios holds the results to the targets.
func (r results) printRatios() {
	at := func(workload, impl string) key { return key{workload, impl, 10_000} }
	large := func(workload, impl string) key { return key{workload, impl, 100_000} }
	fmt.Println("\n| What | Measured | Target | Aim | Reaches |\n|---|--:|--:|--:|---|")
	row("Mixed, against hand", "×", r.ratio(at("Mixed", "ebimiso"), at("Mixed", "hand")), 2, 1)
	for _, w := range []string{"Guard", "Machine", "Utility"} {
		row(w+", against hand", "×", r.ratio(at(w, "ebimiso"), at(w, "hand")), 2.2, 1)
	}
	fmt.Printf("| Mixed, faster than go-behaviortree by | %.3g× | | | |\n", r.ratio(at("Mixed", "go-behaviortree"), at("Mixed", "ebimiso")))
	row("Condition as an expression, against a Go leaf", "×", r.ratio(at("Condition", "ebimiso-expression"), at("Condition", "ebimiso-go-leaf")), 2, 1)
	row("Memory for one Guard agent", " B", bench.BytesPerAgent(), 256, 128)
	row("Asleep, against Guard by hand", "×", r.ratio(at("Asleep", "ebimiso"), at("Guard", "hand")), 0.5, 0.1)
	row("Utility at 100,000, two workers faster than one by", "×", r.ratio(large("Utility", "ebimiso"), large("Utility", "ebimiso-2-workers")), 1.5, 1.9)
	row("Spawn, against donburi's Create and Remove", "×", r.ratio(at("Spawn", "ebimiso"), at("Spawn", "hand")), 3, 1.5)
	row("Snapshot and restore, against a Guard tick", "×", r.ratio(at("Snapshot", "ebimiso"), at("Guard", "ebimiso")), 5, 2)
	for _, w := range bench.Workloads {
		if w.Name != "Asleep" && w.Name != "Condition" {
			row(w.Name+", an agent at 100,000 against 10,000", "×", r.ratio(large(w.Name, "ebimiso"), at(w.Name, "ebimiso")), 1.6, 1.2)
		}
	}
}

// row takes the way from target to aim as the way that is better.
func row(what, unit string, measured, target, aim float64) {
	reaches := func(goal float64) bool { return (measured-goal)*(aim-target) >= 0 }
	verdict := "**neither**"
	if reaches(aim) {
		verdict = "the aim"
	} else if reaches(target) {
		verdict = "the target"
	}
	fmt.Printf("| %s | %.3g%s | %g%[3]s | %[5]g%[3]s | %[6]s |\n", what, measured, unit, target, aim, verdict)
}
