package fuzzy_test

import (
	"flag"
	"fmt"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/fuzzy"
)

var record = flag.Bool("record", false, "ask the program fuzzylite for its answers, and write them to "+answersFile)

const (
	answersFile = "testdata/fuzzylite.txt"
	systemCount = 120
	questions   = 25 // for each system
)

// seeded is one random system, both as a factor and in fuzzylite's language, with the inputs to try.
type seeded struct {
	*rand.Rand
	factor fuzzy.RulesFactor
	engine strings.Builder
	sets   []int // how many each input has
	points [][]float64
	now    []float64 // the point that the factor reads
}

func (s *seeded) between(from, to float64) float64 {
	return math.Round((from+(to-from)*s.Float64())*1000) / 1000
}

// shapes makes sets that lie about the range from 0 to size. Some reach beyond it, and some have an upright edge.
func (s *seeded) shapes(count int, size float64) (sets []fuzzy.Set) {
	for i := range count {
		name, middle := fmt.Sprint("s", i), s.between(0.1*size, 0.9*size)
		v := []float64{s.between(-0.2*size, middle-0.05*size), middle, s.between(middle, middle+0.2*size), s.between(middle+0.25*size, middle+0.6*size)}
		switch kind := s.IntN(9); {
		case kind < 2:
			sets = append(sets, fuzzy.Rising(name, v[0], v[1]))
			fmt.Fprintln(&s.engine, "term:", name, "Ramp", v[0], v[1])
		case kind < 4:
			sets = append(sets, fuzzy.Falling(name, v[1], v[3]))
			fmt.Fprintln(&s.engine, "term:", name, "Ramp", v[3], v[1])
		case kind < 7:
			sets = append(sets, fuzzy.Triangle(name, v[0], v[1], v[3]))
			fmt.Fprintln(&s.engine, "term:", name, "Triangle", v[0], v[1], v[3])
		default:
			if kind == 8 {
				v[0] = v[1]
			}
			sets = append(sets, fuzzy.Trapezoid(name, v[0], v[1], v[2], v[3]))
			fmt.Fprintln(&s.engine, "term:", name, "Trapezoid", v[0], v[1], v[2], v[3])
		}
	}
	return sets
}

func (s *seeded) condition(depth int) string {
	if depth == 0 || s.IntN(3) == 0 {
		input, hedges := s.IntN(len(s.sets)), ""
		for range s.IntN(3) {
			hedges += []string{"not ", "very ", "somewhat "}[s.IntN(3)]
		}
		return fmt.Sprintf("in%d is %ss%d", input, hedges, s.IntN(s.sets[input]))
	}
	text := s.condition(depth-1) + []string{" and ", " and ", " or "}[s.IntN(3)] + s.condition(depth-1)
	if s.IntN(2) == 0 {
		return "(" + text + ")"
	}
	return text
}

func newSeeded(seed int) *seeded {
	s := &seeded{Rand: rand.New(rand.NewPCG(uint64(seed), 0)), points: make([][]float64, questions)}
	for range 1 + s.IntN(4) {
		s.sets = append(s.sets, 2+s.IntN(4))
	}
	outputs := 2 + s.IntN(6)
	rules := make([]string, 1+s.IntN(12))
	for i := range rules {
		if rules[i] = fmt.Sprintf("if %s then out is s%d", s.condition(3), s.IntN(outputs)); s.IntN(4) == 0 {
			rules[i] += fmt.Sprint(" with ", s.between(0.1, 1))
		}
	}
	s.factor = fuzzy.Rules(rules...)
	fmt.Fprintln(&s.engine, "Engine: seeded")
	for i, count := range s.sets {
		name, size := fmt.Sprint("in", i), []float64{1, 30, 500}[s.IntN(3)]
		fmt.Fprintf(&s.engine, "InputVariable: %s\nrange: 0 %v\n", name, size)
		s.factor = s.factor.Input(name, ai.Measure(name, func(*ai.Context) float64 { return s.now[i] }), s.shapes(count, size)...)
		for k := range s.points {
			s.points[k] = append(s.points[k], s.between(-0.1*size, 1.1*size))
		}
	}
	s.addOutput(outputs, seed%3 == 0)
	fmt.Fprintln(&s.engine, "RuleBlock:\nconjunction: Minimum\ndisjunction: Maximum\nimplication: Minimum\nactivation: General")
	fmt.Fprintln(&s.engine, "rule:", strings.Join(rules, "\nrule: "))
	return s
}

func (s *seeded) addOutput(count int, constants bool) {
	size := []float64{1, 10, 100}[s.IntN(3)]
	fmt.Fprintf(&s.engine, "OutputVariable: out\nrange: 0 %v\ndefault: -1\n", size)
	var sets []fuzzy.Set
	if constants {
		fmt.Fprintln(&s.engine, "aggregation: none\ndefuzzifier: WeightedAverage TakagiSugeno")
		for i := range count {
			value := s.between(0, size)
			sets = append(sets, fuzzy.Constant(fmt.Sprint("s", i), value))
			fmt.Fprintf(&s.engine, "term: s%d Constant %v\n", i, value)
		}
	} else {
		// fuzzylite takes samples of the area, so it needs many to be a standard.
		fmt.Fprintln(&s.engine, "aggregation: Maximum\ndefuzzifier: Centroid 200000")
		sets = s.shapes(count, size)
	}
	s.factor = s.factor.Output(sets...).Range(0, size).Otherwise(-1)
}

func (s *seeded) data() string {
	var lines strings.Builder
	for _, point := range s.points {
		lines.WriteString(strings.Trim(fmt.Sprint(point), "[]") + "\n")
	}
	return lines.String()
}

// checksum tells whether recorded answers are to these questions.
func (s *seeded) checksum() string {
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(s.engine.String()+s.data())))
}

func (s *seeded) askFuzzylite(t *testing.T) []string {
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "engine.fll"), []byte(s.engine.String()), 0o600))
	must(t, os.WriteFile(filepath.Join(dir, "points.fld"), []byte(s.data()), 0o600))
	command := exec.Command("fuzzylite", strings.Fields("-i engine.fll -if fll -o answers.fld -of fld -d points.fld -decimals 6 -dheader false -dinputs false")...)
	command.Dir = dir
	said, err := command.CombinedOutput()
	text, _ := os.ReadFile(filepath.Join(dir, "answers.fld"))
	answers := strings.Fields(string(text))
	if err != nil || len(answers) != questions {
		t.Fatalf("fuzzylite gave %d answers: %v\n%s\n%s", len(answers), err, said, &s.engine)
	}
	return answers
}

func TestRulesAgreeWithFuzzylite(t *testing.T) {
	if *record {
		text := "# What fuzzylite answers for each seeded system, after a checksum of the system and its inputs.\n" +
			"# Record it again with: go test ./ai/fuzzy -run Fuzzylite -record\n"
		for seed := range systemCount {
			s := newSeeded(seed)
			text += s.checksum() + " " + strings.Join(s.askFuzzylite(t), " ") + "\n"
		}
		must(t, os.WriteFile(answersFile, []byte(text), 0o600))
	}
	text, err := os.ReadFile(answersFile)
	must(t, err)
	lines := slices.DeleteFunc(slices.Collect(strings.Lines(string(text))), func(line string) bool { return line[0] == '#' })
	if len(lines) != systemCount {
		t.Fatalf("there are answers for %d systems; record them again with -record", len(lines))
	}
	worst, unfired := 0.0, 0
	for seed, line := range lines {
		s, fields := newSeeded(seed), strings.Fields(line)
		if fields[0] != s.checksum() || len(fields) != 1+questions {
			t.Fatalf("system %d has changed; record the answers again with -record", seed)
		}
		score := scorerOf(t, s.factor)
		for i, field := range fields[1:] {
			want, err := strconv.ParseFloat(field, 64)
			must(t, err)
			s.now = s.points[i]
			got := score()
			if worst = max(worst, math.Abs(got-want)); !(math.Abs(got-want) <= 1e-3) {
				t.Errorf("system %d gives %v at %v, and fuzzylite %v:\n%s", seed, got, s.now, want, &s.engine)
			}
			if want == -1 {
				unfired++
			}
		}
	}
	if t.Logf("the greatest difference is %.2g; no rule fired in %d of %d", worst, unfired, systemCount*questions); unfired > systemCount*questions/4 {
		t.Error("too few of the answers come from rules")
	}
}
