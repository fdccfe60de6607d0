package ai_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"math/rand/v2"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/internal/savefile"
	"github.com/ebimiso/ebimiso/internal/test/testkit"
)

func saveOf(t testing.TB, rt *ai.Runtime) []byte {
	t.Helper()
	save, err := rt.Save(nil)
	if err != nil {
		t.Fatal(err)
	}
	return save
}

func loadInto(t testing.TB, rt *ai.Runtime, save []byte, lookup func(string) *ai.Graph) (*ai.Runtime, []ai.Restart) {
	t.Helper()
	restarts, err := rt.Load(save, nil, lookup)
	if err != nil {
		t.Fatal(err)
	}
	return rt, restarts
}

type family struct {
	Name     string
	children []family
}

type baggage struct {
	small   int8
	huge    uint64
	floats  [5]float64
	single  float32
	texts   []string
	none    []int
	empty   []int
	when    time.Time
	stream  *rand.PCG
	absent  *rand.PCG
	friends []ai.Entity
	family  family
	handle  ai.Transient[*int]
}

func packed() baggage {
	return baggage{
		small: -128, huge: math.MaxUint64, single: 0.1, floats: [5]float64{math.Inf(1), math.Inf(-1), math.Copysign(0, -1), 0.1 + 0.2, 5e-324},
		texts: []string{"", "é<\"村\">\n", "\xff\x00"}, empty: []int{}, when: time.Unix(1e9, 5).UTC(), stream: rand.NewPCG(1, 2),
		none: nil, absent: nil, handle: ai.Transient[*int]{},
		friends: []ai.Entity{0, 7}, family: family{"a", []family{{"b", []family{{Name: "c"}}}}},
	}
}

func TestEverySortOfValueSurvivesASaveAndASnapshot(t *testing.T) {
	key, event, nan := ai.NewKey[baggage]("baggage"), ai.NewEvent[baggage]("parcel"), ai.NewKey[float64]("nan")
	var read []baggage
	graph := ai.MustCompile("g", ai.Action[baggage]{
		Start: func(_ *ai.Context, b *baggage) { *b = packed() },
		Update: func(c *ai.Context, b *baggage) ai.Status {
			payload, _ := event.Payload(c)
			read = []baggage{*b, key.Get(c), payload}
			return ai.Running
		},
	})
	rt := ai.NewRuntime(ai.Options{})
	agent := rt.NewInstance(graph)
	rt.Update(tick)
	key.Set(agent, packed())
	nan.Set(agent, math.NaN())
	assertEqual(t, "sending", agent.Send(event.With(packed())), nil)
	check := func(what string, rt *ai.Runtime) {
		rt.Update(tick)
		for i, got := range read {
			if !reflect.DeepEqual(got, packed()) || !math.Signbit(got.floats[2]) || !math.IsNaN(nan.Get(rt.Find(1))) {
				t.Errorf("after %s, value %d is %+v", what, i, got)
			}
		}
	}
	save := saveOf(t, rt)
	loaded, _ := loadInto(t, ai.NewRuntime(ai.Options{}), save, lookupAmong(graph))
	assertEqual(t, "saved again before any key is used", string(saveOf(t, loaded)), string(save))
	check("a load", loaded)

	var snapshot ai.Snapshot
	assertEqual(t, "snapshot", rt.Snapshot(&snapshot), nil)
	for range 2 {
		rt.Update(tick)
		for _, b := range read[:2] {
			b.texts[0], b.family.children[0].Name = "changed", "changed"
			b.stream.Uint64()
		}
		rt.Detach(agent)
		_, err := rt.Restore(&snapshot, nil)
		assertEqual(t, "restore", err, nil)
		check("a restore", rt)
	}
}

func TestEntitiesAreMappedAndTheMissingStayApart(t *testing.T) {
	friends := ai.NewKey[[]ai.Entity]("friends")
	graph := ai.MustCompile("g", bt.Idle())
	rt := ai.NewRuntime(ai.Options{})
	friends.Set(rt.NewInstance(graph), []ai.Entity{10, 0, 11, 12, 11, 13})
	save, err := rt.Save(func(e ai.Entity) uint64 { return map[ai.Entity]uint64{1: 1, 10: 100, 13: 130}[e] })
	assertEqual(t, "save", err, nil)
	_, err = rt.Load(save, func(id uint64) (ai.Entity, bool) { return ai.Entity(id + 1), id != 130 }, lookupAmong(graph))
	assertEqual(t, "load", err, nil)
	got := friends.Get(rt.Find(1))
	gone := map[ai.Entity]bool{got[2]: true, got[3]: true, got[5]: true}
	if got[0] != 101 || got[1] != 0 || got[2] != got[4] || len(gone) != 3 || gone[0] || gone[11] || gone[131] {
		t.Errorf("the friends are %v", got)
	}
}

func TestWithNoHostASaveFromASnapshotKeepsTheIdsOfItsMoment(t *testing.T) {
	var snapshot ai.SaveSnapshot
	_, err := snapshot.Save()
	assertContains(t, err, "the snapshot is empty")

	rt, _ := busyRuntime(3)
	rt.NewInstance(ai.MustCompile("simple", bt.Idle()))
	ai.NewKey[[]ai.Entity]("friends").Set(rt.Find(1), []ai.Entity{10, 0, 11})
	assertEqual(t, "sending", rt.Find(1).Send(ai.NewEvent[ai.Entity]("met").With(12)), nil)
	ids := map[ai.Entity]uint64{1: 1, 3: 3, 10: 100, 12: 120}
	idOf := func(e ai.Entity) uint64 { return ids[e] }
	want, _ := rt.Save(idOf)
	assertEqual(t, "the snapshot", rt.SnapshotForSave(&snapshot, idOf), nil)
	clear(ids)
	rt.Update(tick)
	got, err := snapshot.Save()
	assertEqual(t, "the error", err, nil)
	assertEqual(t, "the save", string(got), string(want))
	assertContains(t, string(got), `[{"entity":100},0,{"gone":`, `{"entity":120}`)
}

func TestASaveKeepsItsBytesWithinOtherJSON(t *testing.T) {
	rt := ai.NewRuntime(ai.Options{})
	ai.NewKey[[]string]("<&>").Set(rt.NewInstance(ai.MustCompile("g", bt.Idle())), []string{"a<b", "\u2028", `{"entity":1}`, "\\"})
	save := saveOf(t, rt)
	embedded, err := json.Marshal(json.RawMessage(save))
	assertEqual(t, "the error", err, nil)
	assertEqual(t, "the save", string(embedded), string(save))
}

type unwritable struct{ open *bool }

func (unwritable) MarshalBinary() ([]byte, error) { return nil, errors.New("the socket is open") }
func (*unwritable) UnmarshalBinary([]byte) error  { return nil }

func TestStateThatCannotBeSavedIsAnErrorThatNamesItsOwner(t *testing.T) {
	rt := ai.NewRuntime(ai.Options{})
	agent := rt.NewInstance(ai.MustCompile("g", bt.Sequence(ai.Action[unwritable]{
		Name:   "Phone",
		Update: func(_ *ai.Context, s *unwritable) ai.Status { s.open = new(true); return ai.Running },
	})))
	rt.Update(tick)
	_, err := rt.Save(nil)
	assertContains(t, err, "entity 1", "g/sequence/Phone", "the socket is open")
	assertContains(t, rt.Snapshot(&ai.Snapshot{}), "entity 1", "g/sequence/Phone", "the socket is open")

	agent.Stop()
	circle := make([]family, 1)
	circle[0].children = circle
	ai.NewKey[[]family]("circle").Set(agent, circle)
	_, err = rt.Save(nil)
	assertContains(t, err, "$circle", "contains itself")

	rt = ai.NewRuntime(ai.Options{})
	rt.NewInstance(ai.MustCompile("twin", bt.Idle()))
	rt.NewInstance(ai.MustCompile("twin", bt.Fail()))
	_, err = rt.Save(nil)
	assertContains(t, err, `two different graphs have the id "twin"`)
}

func TestALoadReportsMissingGraphsAndChangedKeys(t *testing.T) {
	rt := ai.NewRuntime(ai.Options{})
	agent := rt.NewInstance(ai.MustCompile("g", bt.Slot("job")))
	agent.Fill("job", ai.MustCompile("filled", bt.Idle()))
	rt.Update(tick)
	agent.Push(ai.MustCompile("pushed", bt.Idle()))
	ai.NewKey[int]("mood").Set(agent, 3)
	ai.NewKey[int]("hidden").Set(agent, 3)
	rt.NewInstance(ai.MustCompile("lost", bt.Idle()))

	var log strings.Builder
	loaded, restarts := loadInto(t, ai.NewRuntime(ai.Options{Logger: slog.New(slog.NewTextHandler(&log, nil))}), saveOf(t, rt),
		lookupAmong(ai.MustCompile("g", bt.Slot("job"), ai.NewKey[string]("mood"))))
	assertContains(t, restarts, "pushed: no graph has this id", "filled: no graph", "lost: no graph", "$mood: it now has another type",
		"g/slot: the graph filled no longer runs there")
	loaded.Update(tick)
	assertEqual(t, "status", fmt.Sprint(loaded.Find(1).Status(), loaded.Find(2).Status()), "failure none")
	assertEqual(t, "a key of another type", ai.NewKey[string]("hidden").Get(loaded.Find(1)), "")
	assertContains(t, log.String(), "saved type differs", "hidden")
}

func busyRuntime(seed uint64) (*ai.Runtime, *testkit.Kit) {
	kit, rt := testkit.New(testkit.Config{Seed: seed}), ai.NewRuntime(ai.Options{Logger: slog.New(slog.DiscardHandler)})
	agents := []*ai.Instance{rt.NewInstance(kit.Main()), rt.NewInstance(kit.Main())}
	for frame := range 60 {
		rt.Update(testkit.Step)
		kit.Disturb(frame, agents...)
	}
	return rt, kit
}

func TestABadSaveIsAnErrorThatChangesNothing(t *testing.T) {
	rt, kit := busyRuntime(3)
	save := saveOf(t, rt)
	rt.Update(testkit.Step)
	before := saveOf(t, rt)
	refused := func(bad []byte, want string) {
		t.Helper()
		_, err := rt.Load(bad, nil, lookupAmong(kit.Graphs...))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Fatalf("got %v, want %q for %s", err, want, bad)
		}
	}
	for cut := 0; cut < len(save); cut += 37 {
		refused(save[:cut], "cut short")
		flipped := bytes.Clone(save)
		flipped[cut] ^= 1
		refused(flipped, "cannot load the save")
	}
	refused(bytes.Replace(save, []byte(`"version":2`), []byte(`"version":3`), 1), "version 3")
	refused([]byte(`{"level":3}`), "not an ebimiso save")
	assertEqual(t, "the state", string(saveOf(t, rt)), string(before))
}

func TestASaveOpensAsEditorsWriteIt(t *testing.T) {
	rt, kit := busyRuntime(3)
	save := saveOf(t, rt)
	var indented bytes.Buffer
	assertEqual(t, "indent", json.Indent(&indented, save, "", "\t"), nil)
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(save)
	for _, variant := range [][]byte{bytes.ReplaceAll(indented.Bytes(), []byte("\n"), []byte("\r\n")), append([]byte("\ufeff"), save...), wide} {
		loaded, _ := loadInto(t, ai.NewRuntime(ai.Options{}), variant, lookupAmong(kit.Graphs...))
		assertEqual(t, "the state", string(saveOf(t, loaded)), string(save))
	}
}

func stateOf(t testing.TB, save []byte) []byte {
	var state json.RawMessage
	assertEqual(t, "unwrapping", savefile.Unwrap(save, &state), nil)
	return state
}

// tryState loads a state behind a correct checksum. It may be refused, and
// agents may fault on nonsense, but nothing may panic through.
func tryState(t *testing.T, kit *testkit.Kit, state []byte) (opened bool) {
	save := savefile.Seal(append(make([]byte, savefile.HeaderRoom), state...))
	rt := ai.NewRuntime(ai.Options{Logger: slog.New(slog.DiscardHandler)})
	if _, err := rt.Load(save, nil, lookupAmong(kit.Graphs...)); err != nil {
		assertEqual(t, "the state after an error", string(saveOf(t, rt)), string(saveOf(t, ai.NewRuntime(ai.Options{}))))
		return false
	}
	for range 5 {
		rt.Update(testkit.Step)
	}
	assertEqual(t, "whether it is saved as JSON", json.Valid(saveOf(t, rt)), true)
	for agent := range rt.Agents() {
		rt.Detach(agent)
	}
	kit.Take()
	return true
}

func TestATamperedSaveNeverPanics(t *testing.T) {
	token, opened := regexp.MustCompile(`-?\d+|true|null|"(running|paused|success|failure)"`), 0
	replacements := []string{"0", "1", "2", "5", "-1", "99999999999", "null", "false", `"paused"`, `"running"`, `"success"`, "[]", `{"gone":1}`}
	random := rand.New(rand.NewPCG(1, 1))
	for seed := range uint64(10) {
		rt, kit := busyRuntime(seed)
		state := stateOf(t, saveOf(t, rt))
		places := token.FindAllIndex(state, -1)
		for range 60 {
			at := places[len(places)-1-random.IntN(1+random.IntN(len(places)))]
			if tryState(t, kit, []byte(string(state[:at[0]])+replacements[random.IntN(len(replacements))]+string(state[at[1]:]))) {
				opened++
			}
		}
	}
	if opened < 50 {
		t.Errorf("only %d tampered saves opened, so little was tested", opened)
	}
}

func TestBrokenJSONBehindACorrectChecksumNeverPanics(t *testing.T) {
	const marks = `{}[]",:\-0 `
	random := rand.New(rand.NewPCG(1, 1))
	for seed := range uint64(4) {
		rt, kit := busyRuntime(seed)
		state := stateOf(t, saveOf(t, rt))
		for range 200 {
			at := random.IntN(bytes.Index(state, []byte(`"graphs"`))) // what follows is left to encoding/json
			if tryState(t, kit, state[:at]) {
				t.Fatalf("a state that was cut at byte %d opened", at)
			}
			broken := bytes.Clone(state)
			broken[at] = marks[random.IntN(len(marks))]
			tryState(t, kit, broken)
		}
	}
}

func FuzzLoad(f *testing.F) {
	var kits []*testkit.Kit
	for seed := range uint8(4) {
		rt, kit := busyRuntime(uint64(seed))
		kits = append(kits, kit)
		f.Add(seed, stateOf(f, saveOf(f, rt)))
	}
	f.Fuzz(func(t *testing.T, which uint8, state []byte) { tryState(t, kits[int(which)%len(kits)], state) })
}
