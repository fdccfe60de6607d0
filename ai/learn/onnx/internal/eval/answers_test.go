package eval

import (
	"encoding/json"
	"flag"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/ebimiso/ebimiso/ai/learn/onnx/internal/model"
	"github.com/ebimiso/ebimiso/internal/test/allocs"
)

const ownNetworks = "../../testdata/networks"

var (
	networks = flag.String("networks", ownNetworks, "a folder of ONNX files")
	answers  = flag.String("answers", ownNetworks+"/answers.json", "what testdata/export.py recorded for that folder")
)

// recording is what onnxruntime gave for one network.
type recording struct {
	Inputs, Outputs []string
	Cases           []struct{ Inputs, Outputs [][]float32 }
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestEveryOutputIsThatOfOnnxruntime(t *testing.T) {
	var recorded map[string]recording
	if err := json.Unmarshal(must(os.ReadFile(*answers)), &recorded); err != nil || len(recorded) == 0 {
		t.Fatalf("%d networks: %v", len(recorded), err)
	}
	read := func(name string) ([]byte, error) { return os.ReadFile(filepath.Join(*networks, name)) }
	for _, name := range slices.Sorted(maps.Keys(recorded)) {
		t.Run(name, func(t *testing.T) {
			m := must(model.Read(must(read(name))))
			for i, output := range recorded[name].Outputs {
				p, err := Compile(m, output, read)
				if err != nil {
					t.Fatal(err)
				}
				_, needed := neededFor(m, output)
				if worst := worstError(t, p, recorded[name], needed, i); !(worst <= 1e-4) {
					t.Errorf("%s is off by %g", output, worst)
				} else {
					t.Logf("%s: %d steps, off by %.1e at most", output, len(p.steps), worst)
				}
			}
		})
	}
}

func worstError(t *testing.T, p *Program, r recording, needed map[string]bool, output int) (worst float64) {
	var w Workspace
	var inputs, got []float32
	for _, c := range r.Cases {
		inputs, got = nil, make([]float32, len(c.Outputs[output]))
		for i, name := range r.Inputs {
			if needed[name] {
				inputs = append(inputs, c.Inputs[i]...)
			}
		}
		if in, out := p.Size(); in != len(inputs) || out != len(got) {
			t.Fatalf("it takes %d and gives %d, want %d and %d", in, out, len(inputs), len(got))
		}
		p.Run(&w, inputs, got)
		for i, want := range c.Outputs[output] {
			worst = max(worst, math.Abs(float64(got[i]-want)))
		}
	}
	if n := allocs.Steady(func() { p.Run(&w, inputs, got) }); n > 0 {
		t.Errorf("a run makes %v allocations", n)
	}
	return worst
}
