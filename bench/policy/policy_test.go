// Package policy times a network of 16 inputs, two tanh layers of 64, and 4 outputs.
// time_onnxruntime.py times onnxruntime on the same file.
package policy

import (
	"math"
	"os"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/learn/onnx"
)

// BenchmarkPolicy times whole ticks: each agent reads 16 factors, runs the network, and updates the child that it chose.
func BenchmarkPolicy(b *testing.B) {
	const agents = 1000
	var readings [4093]float64
	for i := range readings {
		readings[i] = 2 * math.Sin(float64(i*i))
	}
	next := 0
	inputs := make([]ai.Factor, 16)
	for i := range inputs {
		inputs[i] = ai.Measure("Reading", func(*ai.Context) float64 {
			if next++; next == len(readings) {
				next = 0
			}
			return readings[next]
		})
	}
	graph := ai.MustCompile("agent", onnx.Policy(os.DirFS("."), "network.onnx").Inputs(inputs...).Choose(bt.Idle(), bt.Idle(), bt.Idle(), bt.Idle()))
	rt := ai.NewRuntime(ai.Options{OnFault: func(f *ai.Fault) { b.Fatal(f) }})
	for range agents {
		rt.NewInstance(graph)
	}
	rt.Update(time.Second / 60)
	b.ReportAllocs()
	for b.Loop() {
		rt.Update(time.Second / 60)
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N)/agents, "ns/agent")
}
