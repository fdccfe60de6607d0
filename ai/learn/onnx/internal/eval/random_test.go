package eval

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/ebimiso/ebimiso/ai/learn/onnx/internal/model"
)

// randomGraph is well formed as protobuf, and so reaches the operators' own checks, which changing bytes seldom does.
func randomGraph(random *rand.Rand, operator string) string {
	small := func(least int64) []int64 {
		list := make([]int64, random.IntN(4))
		for i := range list {
			list[i] = least + random.Int64N(4-least)
		}
		return list
	}
	parts, text := []string{}, nested(4, operator)+nested(2, "y")
	for i := range 1 + random.IntN(5) {
		name, shape, count := "w"+strconv.Itoa(i), small(0), int64(1)
		for _, size := range shape {
			count *= size
		}
		switch random.IntN(4) {
		case 0:
			name = "x"
		case 1:
			parts = append(parts, weights(name, model.Int64, shape, numbers(7, slices.Repeat([]int64{random.Int64N(5) - 2}, int(count))...)))
		default:
			parts = append(parts, ints(name, small(-3)...))
		}
		text += nested(1, name)
	}
	for _, name := range []string{"axis", "axes", "perm", "keepdims", "transA", "transB", "start", "end", "to", "split"} {
		if random.IntN(4) == 0 {
			text += nested(5, nested(1, name), numbers(8, small(-3)...))
		}
	}
	if random.IntN(4) == 0 {
		text += nested(2, "z")
	}
	return file(small(0), append(parts, nested(1, text))...)
}

func TestEachOperatorRefusesOrRunsWhateverItIsGiven(t *testing.T) {
	random, ran := rand.New(rand.NewPCG(1, 1)), 0
	for _, operator := range slices.Sorted(maps.Keys(operators)) {
		for range 600 {
			p, err := load([]byte(randomGraph(random, operator)))
			if err != nil {
				continue
			}
			ran++
			inputs, outputs := p.Size()
			for _, x := range []float32{0, -1.5, 2, 1e30, float32(math.NaN())} {
				p.Run(&Workspace{}, slices.Repeat([]float32{x}, inputs), make([]float32, outputs))
			}
		}
	}
	if ran < 10_000 {
		t.Errorf("only %d graphs loaded", ran)
	}
}
