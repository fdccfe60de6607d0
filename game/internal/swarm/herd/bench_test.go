package herd

import (
	"fmt"
	"testing"
	"time"
)

// BenchmarkStep reports a whole step, and the AI's part of it.
func BenchmarkStep(b *testing.B) {
	h := start(b, MaxAgents)
	h.run(120, func(*Input) {})
	for p := range Paradigms {
		for detail, name := range [Details]string{"full", "distance", "turns"} {
			b.Run(fmt.Sprintf("paradigm=%s/detail=%s", graphIDs[p], name), func(b *testing.B) {
				var thinking time.Duration
				step := func() {
					in := h.Autopilot()
					in.Paradigm, in.Detail = p, Detail(detail)
					h.Step(in, func(think func()) {
						began := time.Now()
						think()
						thinking += time.Since(began)
					})
				}
				for range 20 {
					step()
				}
				thinking = 0
				for b.Loop() {
					step()
				}
				b.ReportMetric(thinking.Seconds()*1000/float64(b.N), "AI-ms/op")
			})
		}
	}
}
