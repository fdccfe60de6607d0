package library_test

import (
	"encoding/json"
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/library"
)

type bait uint8

var baits = []string{"worm", "fly"}

func (b bait) String() string               { return baits[b] }
func (b bait) MarshalText() ([]byte, error) { return []byte(b.String()), nil }

func (b *bait) UnmarshalText(text []byte) error {
	i := slices.Index(baits, string(text))
	if i < 0 {
		return errors.New("it is no bait")
	}
	*b = bait(i)
	return nil
}

type depth float32

type castParams struct {
	Rod   ai.Key[ai.Entity]       `ai:",required" doc:"What to cast with."`
	Reach int8                    `min:"1" max:"50" unit:"paces"`
	Bait  ai.Value[bait]          `choices:"worm fly"`
	Soak  ai.Value[time.Duration] `min:"0"`
	Spots []ai.Vec2
	Line  struct {
		Strength float64 `min:"1"`
		Knots    [2]uint `min:"1"`
	}
	Sink   ai.Key[depth]
	Note   string
	Hook   func()
	Tackle map[string]int
	Bank   ai.Value[ai.Vec2]
}

type lure struct {
	Size  int
	Trail []lure
}

// twice is a game's own kind.
type twice struct {
	child ai.Node       `ai:"child,main"`
	gap   ai.Perception `ai:"unless"`
}

func (*twice) Kind() ai.Kind { return ai.Kind{Name: "twice", Summary: "Runs its child two times."} }

func (n *twice) Build(b *ai.Builder) ai.Runner {
	if n.gap != nil {
		b.Condition(n.gap)
	}
	return bt.Sequence(n.child).Build(b)
}

// angling has a leaf of each sort, parameters of each shape, and a graph from Go.
func angling(t testing.TB) *library.Library {
	lib, nothing := newLibrary(), ai.Instant("", func(*ai.Context) {})
	defaults := castParams{Reach: 5, Bait: ai.Const(bait(1)), Note: "$5 a day", Bank: ai.Const(ai.Vec2{X: -1.5, Y: 2})}
	defaults.Line.Strength, defaults.Line.Knots = 2, [2]uint{1, 1}
	lib.Register(
		ai.WithParams("Cast", func(castParams) ai.Node { return nothing })(defaults),
		ai.WithParams("Tie", func(struct{ Lure lure }) ai.Node { return nothing })(struct{ Lure lure }{}),
		ai.WithParams("Tie", func(struct{ Loops int }) ai.Node { return nothing })(struct{ Loops int }{}),
		ai.Leaf("Reel", nothing), ai.Leaf("times", nothing), &twice{},
		ai.Check("Biting", func(*ai.Context) bool { return true }),
		ai.Measure("Boredom", func(*ai.Context) float64 { return 1 }),
		ai.List("Fish", func(_ *ai.Context, list []ai.Entity) []ai.Entity { return list }),
	)
	if err := lib.Define("nap", bt.Wait(time.Second), ai.NewKey[time.Duration]("length"), ai.NewKey[bait]("dream")); err != nil {
		t.Fatal(err)
	}
	return lib
}

func written(t testing.TB, write func(io.Writer) error) string {
	t.Helper()
	var out strings.Builder
	if err := write(&out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func fromCatalog(t *testing.T, catalog string) *library.Library {
	t.Helper()
	lib := newLibrary()
	must(t, lib.LoadCatalog(files{"c.json": catalog}.fs(), "c.json"))
	return lib
}

const anglingKeys = "blackboard: {rod: entity, b: library_test.bait, d: library_test.depth, n: int}\nroot: "

// anglingRoots have the start of their error, and whether a schema can see it.
var anglingRoots = []struct {
	root, fault string
	inSchema    bool
}{
	{root: "{sequence: [Reel, Biting, times, {loop: times, times: 2}, {name: r, Reel: }]}"},
	{root: "{Cast: {rod: $rod}}"},
	{root: "{Cast: $rod}"},
	{root: "{Cast: [$rod, 50, worm, 1m 5s, [[1, 2], {x: 3}], {strength: 1, knots: [1, 2]}, $d, hello]}"},
	{root: "{Cast: {rod: $rod, bait: $b}}"},
	{root: "{sequence: [{Tie: 3}, {Tie: {lure: {trail: [{size: 1, trail: [{size: 2}]}]}}}]}"},
	{root: "{twice: Reel, unless: {not: Biting}}"},
	{root: "{utility: [{score: {linear: Boredom}, over: Fish, into: $rod, do: Reel}]}"},
	{root: "{sequence: [{use: nap, with: {length: 2s, dream: $b}}, {set: $b, to: fly}]}"},

	{"Rele", `"Rele" is not a known node; did you mean "Reel"?`, true},
	{"{Csat: $rod}", `"Csat" is not a known node; did you mean "Cast"?`, true},
	{"Cast", "Cast has no rod", true},
	{"{Cast: {rod: $rod, raech: 1}}", `Cast has no "raech"; did you mean "reach"?`, true},
	{"{Cast: [$rod, 51]}", "g/Cast: reach is 51; use 1 to 50", true},
	{"{Cast: [$rod, 1.5]}", `reach is "1.5"; use a whole number`, true},
	{"{Cast: [$rod, 1, bread]}", `bait is "bread"; use one of: worm, fly`, true},
	{"{Cast: [$rod, 1, fly, -1s]}", "g/Cast: soak is -1s", true},
	{"{Cast: {rod: $rod, line: {strength: 0}}}", "g/Cast: strength is 0", true},
	{"{Cast: {rod: $rod, line: {knots: [1]}}}", "knots is a list; give a list of 2 values", true},
	{"{Cast: {rod: $rod, line: {knots: [1, 0]}}}", "g/Cast: knots is 0", true},
	{"{Cast: {rod: $rod, tackle: 1}}", `tackle is "1"; a file cannot give`, true},
	{"{Cast: {rod: 7}}", `rod is "7"; give a key`, true},
	{"{Reel: [1]}", "Reel takes no arguments", true},
	{"{Tie: many}", "the arguments fit no Tie", true},
	{"{if: Reel, do: Reel}", "Reel is a node, but a perception belongs here", true},
	{"Boredom", "Boredom is a factor, but a node belongs here", true},
	{"{twice: {wait: -1}}", "g/twice/wait: duration is -1s", true},
	{"{Cast: $n}", "rod takes entity, but $n is int", false},
	{"{Cast: {rod: $rod, bait: $d}}", "bait takes library_test.bait, but $d is library_test.depth", false},
	{"{use: npa}", `g/use: no graph has the id "npa"; did you mean "nap"?`, false},
	{"{use: nap, with: {lenght: 1}}", "g/use: g binds $lenght", false},
}

func TestACatalogChecksAsTheGameDoes(t *testing.T) {
	catalog := written(t, angling(t).WriteCatalog)
	for _, c := range anglingRoots {
		f := files{"g.yaml": anglingKeys + c.root}.fs()
		game, tool := angling(t).Load(f).Problems, fromCatalog(t, catalog).Load(f).Problems
		if c.fault == "" {
			wantProblems(t, slices.Concat(game, tool))
			continue
		}
		if len(game) != 1 || len(tool) != 1 || game[0].Place != tool[0].Place {
			t.Errorf("%s\nthe game found %v\nthe catalog, %v", c.root, game, tool)
		}
		wantError(t, game.Err(), c.fault)
		wantError(t, tool.Err(), c.fault)
	}
}

func TestACatalogServesEveryFormat(t *testing.T) {
	lib := fromCatalog(t, written(t, angling(t).WriteCatalog))
	wantProblems(t, lib.Load(files{
		"a.bt":   "tree \"Root\" sequence Tie(2) Swim",
		"b.xml":  machineXML("CLASSIC", stateXML("YES", "a", "<S_Action>Rele</S_Action>"), transitionXML("a", "a", "any event", "")),
		"c.yaml": "blackboard: {k: library_test.biat}\nroot: Reel",
	}.fs()).Problems, `a.bt:1:29: "Swim" is not a known node; register it with the library, and write the catalog again`, `b.xml:2:40: "Rele" is not a known node`, `c.yaml:1:17: "library_test.biat" is not a type; did you mean "library_test.bait"?`)
}

func TestACatalogIsWrittenAsItWasRead(t *testing.T) {
	want := written(t, angling(t).WriteCatalog)
	if got := written(t, fromCatalog(t, want).WriteCatalog); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestACatalogListsDefaults(t *testing.T) {
	catalog := written(t, angling(t).WriteCatalog)
	for _, want := range []string{"5", "fly", "$$$5 a day", "[1, 1]", "[-1.5, 2]"} {
		if !strings.Contains(catalog, `"default": "`+want+`"`) {
			t.Errorf("no default is %s in\n%s", want, catalog)
		}
	}
}

func TestACatalogsLeavesRunOnlyAsStandIns(t *testing.T) {
	lib, f := fromCatalog(t, written(t, angling(t).WriteCatalog)), files{"g.yaml": "root: {Tie: 2}"}
	var fault error
	ai.NewRuntime(ai.Options{OnFault: func(f *ai.Fault) { fault = f }}).NewInstance(lib.Load(f.fs()).Files[0].Graph).Update(time.Second)
	wantError(t, fault, "Tie is known only from a catalog")

	leaves := &trusting{}
	lib.Trust(leaves)
	game{lib, t, &leaves.Stage}.load(f).plays("g", "running Tie", "success Tie")
}

func TestABadCatalogAddsNothing(t *testing.T) {
	parameters := func(list string) string {
		return "catalog: 1\nleaves:\n- {name: Good, role: node}\n- {name: Bad, role: node, parameters: [" + list + "]}"
	}
	for catalog, want := range map[string]string{
		"":                                   "1:1: this is not a catalog",
		"root: A":                            "1:1: this is not a catalog",
		"[]":                                 "1:1: a catalog is a list",
		"catalog: 2\nnovelty: 1":             "1:10: catalog is 2, but this release reads up to 1",
		"catalog: 1\nlaeves: []":             `2:1: a catalog has no "laeves"; did you mean "leaves"?`,
		"catalog: 1\nleaves: [{role: node}]": "2:10: the leaf has no name",
		"catalog: 1\nleaves: [{name: name, role: node}]":                           `2:17: "name" is not a valid name for a leaf`,
		"catalog: 1\nleaves: [{name: A, role: verb}]":                              `2:26: role is "verb"; use one of`,
		parameters("{name: a, type: flaot}"):                                       `4:56: "flaot" is not a type; did you mean "float"?`,
		parameters("{name: a, type: int, min: low}"):                               `4:66: min is "low"; use a number`,
		parameters("{name: a, type: int, default: low}"):                           `4:70: a is "low"; use a number`,
		parameters("{name: a, type: int}, {name: a, type: int}"):                   `4:62: "a" is listed twice`,
		parameters("{name: a, type: int, like: b}"):                                `4:40: "a" has like`,
		parameters("{name: a, type: 9999 of 9999 of int}"):                         `4:56: "9999 of int" takes more than 64 KiB`,
		parameters("{name: a, type: " + strings.Repeat("list of ", 1000) + "int}"): "4:56: types nest more than 16 deep",
	} {
		lib := newLibrary()
		empty := written(t, lib.WriteCatalog)
		var problems ai.Problems
		errors.As(lib.LoadCatalog(files{"c.yaml": catalog}.fs(), "c.yaml"), &problems)
		if wantProblems(t, problems, "c.yaml:"+want); written(t, lib.WriteCatalog) != empty {
			t.Errorf("%s changed the library", catalog)
		}
	}
}

// useAnyCatalog holds for any text: it is refused, or serves for a schema and for loads.
func useAnyCatalog(t *testing.T, catalog string) bool {
	lib := newLibrary()
	if lib.LoadCatalog(files{"c.json": catalog}.fs(), "c.json") != nil {
		return false
	}
	for _, c := range anglingRoots[:9] {
		lib.Load(files{"g.yaml": anglingKeys + c.root}.fs())
	}
	if !json.Valid([]byte(written(t, lib.WriteSchema))) {
		t.Errorf("%s gives a broken schema", catalog)
	}
	return true
}

func FuzzCatalog(f *testing.F) {
	f.Add(strings.Join(strings.Fields(written(f, angling(f).WriteCatalog)), " "))
	f.Fuzz(func(t *testing.T, catalog string) { useAnyCatalog(t, catalog) })
}

func TestEditedCatalogsServeOrAreRefused(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	pieces := strings.Split(written(t, angling(t).WriteCatalog), `"`) // the odd ones are strings
	words := strings.Split("node,factor,declaration,graph,bindings,key,key or any,key or node,key or key,list of node,0 of int,main,label,like,default,$,name,,wait", ",")
	served := 0
	for range 200 {
		edited := slices.Clone(pieces)
		for range 1 + random.IntN(3) {
			word := pieces[1+2*random.IntN(len(pieces)/2)]
			if random.IntN(2) == 0 {
				word = words[random.IntN(len(words))]
			}
			at := 1 + 2*random.IntN(len(pieces)/2)
			if strings.HasPrefix(pieces[at+1], ": ") && at+2 < len(pieces) && random.IntN(10) > 0 {
				at += 2 // its value
			}
			edited[at] = word
		}
		if useAnyCatalog(t, strings.Join(edited, `"`)) {
			served++
		}
	}
	if served < 20 {
		t.Errorf("only %d edited catalogs served, so the edits test little", served)
	}
}
