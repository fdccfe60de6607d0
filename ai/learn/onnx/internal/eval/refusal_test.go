package eval

import (
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/ebimiso/ebimiso/ai/learn/onnx/internal/model"
)

// These functions write the protobuf of small graphs, whose input is x and whose output is y.

func nested(number protowire.Number, parts ...string) string {
	return string(protowire.AppendString(protowire.AppendTag(nil, number, protowire.BytesType), strings.Join(parts, "")))
}

func numbers(number protowire.Number, values ...int64) string {
	var data []byte
	for _, value := range values {
		data = protowire.AppendVarint(protowire.AppendTag(data, number, protowire.VarintType), uint64(value))
	}
	return string(data)
}

func node(operator, output string, inputs ...string) string {
	text := nested(4, operator) + nested(2, output)
	for _, input := range inputs {
		text += nested(1, input)
	}
	return nested(1, text)
}

func weights(name string, t model.Type, shape []int64, more ...string) string {
	return nested(5, nested(8, name), numbers(2, int64(t)), numbers(1, shape...), strings.Join(more, ""))
}

func ints(name string, values ...int64) string {
	return weights(name, model.Int64, []int64{int64(len(values))}, numbers(7, values...))
}

func inSideFile(location, offset string) string {
	entry := func(key, value string) string { return nested(13, nested(1, key), nested(2, value)) }
	return weights("w", model.Float, []int64{2}, numbers(14, 1), entry("location", location), entry("offset", offset))
}

func file(shape []int64, parts ...string) string {
	var sizes string
	for _, size := range shape {
		sizes += nested(1, numbers(1, size))
	}
	x := nested(11, nested(1, "x"), nested(2, nested(1, numbers(1, 1), nested(2, sizes))))
	return nested(7, x, nested(12, nested(1, "y")), strings.Join(parts, "")) + nested(8, numbers(2, 17))
}

func load(data []byte) (*Program, error) {
	m, err := model.Read(data)
	if err != nil {
		return nil, err
	}
	return Compile(m, "", func(name string) ([]byte, error) {
		if name != "side.data" {
			return nil, fs.ErrNotExist
		}
		return make([]byte, 8), nil
	})
}

func badFiles() map[string]string {
	pair, add := []int64{1, 2}, node("Add", "y", "x", "w")
	doubling := []string{node("Identity", "a", "x")}
	for name := "a"; len(name) < 60; name += "a" {
		doubling = append(doubling, node("Concat", name+"a", name, name))
	}
	return map[string]string{
		`the operators "Conv", "Zap" are not supported`:   file(pair, node("Zap", "a", "x"), node("Conv", "y", "a")),
		`"Multinomial" is not supported; it draws random`: file(pair, node("Multinomial", "y", "x")),
		`"LSTM" is not supported; a policy keeps no`:      file(pair, node("LSTM", "y", "x")),
		`"com.example.Relu" is not supported`:             file(pair, nested(1, nested(4, "Relu"), nested(7, "com.example"), nested(1, "x"), nested(2, "y"))),

		`the MatMul node that gives "y": the shapes [1 2] and [3] do not fit`: file(pair, ints("w", 1, 2, 3), node("MatMul", "y", "x", "w")),
		`the Add node that gives "y": the shapes [1 2] and [3] do not fit`:    file(pair, ints("w", 1, 2, 3), add),
		`depends on the network's inputs, through "x"`:                        file(pair, node("Reshape", "y", "x", "x")),
		`the index 5 is outside axis 0`:                                       file(pair, ints("w", 5), node("Gather", "y", "x", "w")),
		`nothing before it gives "y"`:                                         file(pair, node("Relu", "y", "y")),
		`the input "x": the file leaves its size open`:                        file([]int64{-1, -1}, node("Relu", "y", "x")),
		`the tensor "w": its type is float16`:                                 file(pair, weights("w", 10, pair), add),

		`"gone.data", which is missing`:         file(pair, inSideFile("gone.data", "0"), add),
		`"../side.data", which is not within`:   file(pair, inSideFile("../side.data", "0"), add),
		`"side.data" does not hold its 8 bytes`: file(pair, inSideFile("side.data", "4"), add),

		`the input "x": the shape [2147483647 2147483647] has more than`: file([]int64{1 << 40, 1 << 40}, node("Relu", "y", "x")),
		`the tensor "w": the shape [0 2147483647] has more than`:         file(pair, weights("w", model.Float, []int64{0, math.MaxInt64}), add),
		`has 16777216 elements, but the file holds 1`:                    file(pair, weights("w", model.Float, []int64{4096, 4096}, nested(9, "1234")), add),
		`the shape [-3] has a negative size`:                             file(pair, weights("w", model.Float, []int64{-3}), add),
		`with the shape [4096 4096], the tensors are far larger`:         file(pair, ints("s", 4096, 4096), node("ConstantOfShape", "y", "s")),
		`with the shape [524288 2], the tensors are far larger`:          file([]int64{2, 2}, append(doubling, node("Identity", "y", strings.Repeat("a", 60)))...),
		`multiplications`: file([]int64{512, 512}, node("MatMul", "y", "x", "x")),
		`has 9 axes`:      file(slices.Repeat([]int64{1}, 9), node("Relu", "y", "x")),

		`damaged or cut short`: file(pair, add)[:20],
		`not an ONNX file`:     "",
		`zip file`:             "PK\x03\x04",
		`Git LFS`:              "version https://git-lfs.github.com/spec/v1",
	}
}

func TestABadFileIsRefusedByNameAndTakesLittleMemory(t *testing.T) {
	for want, data := range badFiles() {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := load([]byte(data))
		runtime.ReadMemStats(&after)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
		if used := after.TotalAlloc - before.TotalAlloc; used > 1<<20 {
			t.Errorf("%s: it took %d bytes", want, used)
		}
	}
}

func TestAFileOfTooManyPartsIsRefused(t *testing.T) {
	if _, err := load([]byte(file(nil, strings.Repeat(nested(1), 200_000)))); err == nil || !strings.Contains(err.Error(), "more than 100000 nodes") {
		t.Error(err)
	}
}

func TestWhatTheOutputDoesNotNeedIsIgnored(t *testing.T) {
	if _, err := load([]byte(file([]int64{2}, node("LSTM", "critic", "x"), node("Relu", "y", "x")))); err != nil {
		t.Error(err)
	}
}

func TestAnExportedActorComesToItsLayersAndActivations(t *testing.T) {
	for name, want := range map[string]int{"ppo_box.script.onnx": 5, "sac.script.onnx": 6, "sac.dynamo.onnx": 6, "unbatched.script.onnx": 3} {
		if p := must(load(must(os.ReadFile(filepath.Join(ownNetworks, name))))); len(p.steps) != want {
			t.Errorf("%s has %d steps, want %d", name, len(p.steps), want)
		}
	}
}

func TestTanhAndReluAgreeWithTheirDefinitions(t *testing.T) {
	in := []float32{float32(math.NaN()), -float32(math.NaN()), float32(math.Inf(1)), float32(math.Inf(-1)), 1e30, -1e-30}
	for x := -12.0; x < 12; x += 1.0 / 4099 {
		in = append(in, float32(x))
	}
	out := make([]float32, len(in))
	for _, f := range []struct {
		run  kernel
		want func(float64) float64
	}{{tanh, math.Tanh}, {relu, func(x float64) float64 { return max(x, 0) }}} {
		f.run(out, in, nil, nil)
		for i, x := range in {
			if got, want := float64(out[i]), f.want(float64(x)); math.IsNaN(got) != math.IsNaN(want) || math.Abs(got-want) > 3e-7 {
				t.Fatalf("for %v: got %v, want %v", x, got, want)
			}
		}
	}
}

// Whatever loads must run, on any inputs.
func FuzzFile(f *testing.F) {
	for _, name := range must(filepath.Glob(filepath.Join(ownNetworks, "*.onnx"))) {
		f.Add(must(os.ReadFile(name)), float32(1))
	}
	for _, data := range badFiles() {
		f.Add([]byte(data), float32(-1))
	}
	f.Fuzz(func(_ *testing.T, data []byte, x float32) {
		if p, err := load(data); err == nil {
			inputs, outputs := p.Size()
			p.Run(&Workspace{}, slices.Repeat([]float32{x}, inputs), make([]float32, outputs))
		}
	})
}
