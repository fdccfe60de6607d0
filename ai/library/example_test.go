package library_test

import (
	"fmt"
	"log"
	"os"
	"testing/fstest"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/library"
)

func Example() {
	// In a game this is os.DirFS("behaviours"), or an embed.FS.
	folder := fstest.MapFS{"guard.yaml": {Data: []byte(`
root:
  sequence:
    - Shout: {words: Halt!}
    - Shout
`)}}

	type shoutParams struct{ Words string }
	shout := ai.WithParams("Shout", func(p shoutParams) ai.Node {
		return ai.Instant("", func(*ai.Context) { fmt.Println(p.Words) })
	})

	lib := library.New(bt.Kinds()...)                    // systems.NewLibrary() has every stock kind
	lib.Register(shout(shoutParams{Words: "Who goes?"})) // these parameters are the defaults
	if err := lib.Load(folder).Err(); err != nil {
		log.Fatal(err)
	}
	guard, err := lib.Graph("guard")
	if err != nil {
		log.Fatal(err)
	}

	ai.NewRuntime(ai.Options{}).NewInstance(guard).Update(time.Second / 60)
	// Output:
	// Halt!
	// Who goes?
}

func ExampleReport() {
	lib := library.New(bt.Kinds()...)
	report := lib.Load(fstest.MapFS{
		"cook.yaml":   {Data: []byte("root:\n  sequence:\n    - wait: -2s\n    - idel")},
		"tank.BT.txt": {Data: []byte("tree \"Root\"\n\tWait(1.5)")},
	})
	for _, problem := range report.Problems {
		fmt.Println(problem)
	}
	fmt.Println("loaded:", lib.IDs())
	// Output:
	// cook.yaml:3:13: cook/sequence/wait: duration is -2s; use zero or more
	// cook.yaml:4:7: "idel" is not a known node; did you mean "idle"?
	// loaded: []
}

func ExampleLibrary_Reload() {
	folder := fstest.MapFS{"guard.yaml": {Data: []byte("root: idle")}}
	lib := library.New(bt.Kinds()...)
	if err := lib.Load(folder).Err(); err != nil {
		log.Fatal(err)
	}

	for _, edit := range []string{"root: {wait: soon}", "root: {wait: 1s}"} {
		folder["guard.yaml"].Data = []byte(edit)
		report := lib.Reload()
		guard, _ := lib.Graph("guard")
		fmt.Println(guard.Root().Path(), len(report.Problems))
	}
	// Output:
	// guard/idle 1
	// guard/wait 0
}

func ExampleLibrary_Define() {
	lib := library.New(bt.Kinds()...)
	if err := lib.Define("nap", bt.Wait(time.Minute)); err != nil {
		log.Fatal(err)
	}
	report := lib.Load(fstest.MapFS{"cat.yaml": {Data: []byte("root: {loop: {use: nap}}")}})
	fmt.Println(report.Err(), lib.IDs())
	// Output: <nil> [cat nap]
}

func ExampleLibrary_RegisterTypes() {
	type mood string
	lib := library.New(bt.Kinds()...)
	lib.RegisterTypes(ai.NewKey[mood]("mood"))
	report := lib.Load(fstest.MapFS{"cat.yaml": {Data: []byte("blackboard: {temper: library_test.mood}\nroot: {set: $temper, to: sulky}")}})
	if err := report.Err(); err != nil {
		log.Fatal(err)
	}

	cat := ai.NewRuntime(ai.Options{}).NewInstance(report.Files[0].Graph)
	cat.Update(time.Second)
	fmt.Println(ai.NewKey[mood]("temper").Get(cat))
	// Output: sulky
}

// narrator stands in for a game: actions print their names, and conditions hold.
type narrator struct{}

func (narrator) Action(name string) ai.Node {
	return ai.Instant(name, func(*ai.Context) { fmt.Println(name) })
}

func (narrator) Perception(name string) ai.Perception {
	return ai.Check(name, func(*ai.Context) bool { return true })
}

func (narrator) Factor(string) ai.Factor { return ai.Number(1) }

func ExampleLibrary_Trust() {
	lib := library.New(bt.Kinds()...)
	lib.Trust(narrator{})
	report := lib.Load(fstest.MapFS{"angler.yaml": {Data: []byte("root: {if: Storm, do: {sequence: [PackUp, {WalkHome: 40}]}}")}})
	if err := report.Err(); err != nil {
		log.Fatal(err)
	}
	ai.NewRuntime(ai.Options{}).NewInstance(report.Files[0].Graph).Update(time.Second)
	// Output:
	// PackUp
	// WalkHome
}

func ExampleLibrary_WriteCatalog() {
	type walkParams struct {
		Pace float64 `min:"0" doc:"How fast to go."`
	}
	walk := ai.WithParams("WalkHome", func(walkParams) ai.Node { return bt.Wait(time.Minute) })
	lib := library.New(bt.Kinds()...)
	lib.Register(walk(walkParams{Pace: 30}))

	// Behind a flag of the game, or in a program for go generate:
	if err := lib.WriteCatalog(os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output:
	// {
	//   "catalog": 1,
	//   "leaves": [
	//     {
	//       "name": "WalkHome",
	//       "role": "node",
	//       "parameters": [
	//         {
	//           "name": "pace",
	//           "type": "float",
	//           "default": "30.0",
	//           "min": 0,
	//           "doc": "How fast to go."
	//         }
	//       ]
	//     }
	//   ]
	// }
}

func ExampleLibrary_LoadCatalog() {
	folder := fstest.MapFS{
		"catalog.json":    {Data: []byte(`{"catalog": 1, "leaves": [{"name": "WalkHome", "role": "node"}]}`)},
		"npc/angler.yaml": {Data: []byte("root: WalkHoem")},
	}
	lib := library.New(bt.Kinds()...)
	if err := lib.LoadCatalog(folder, "catalog.json"); err != nil {
		log.Fatal(err)
	}
	fmt.Println(lib.Load(folder, "npc").Err())
	// Output: npc/angler.yaml:1:7: "WalkHoem" is not a known node; did you mean "WalkHome"?
}

func ExampleLibrary_Write() {
	peck := ai.Instant("Peck", func(*ai.Context) {})
	lib := library.New(bt.Kinds()...)
	lib.Register(peck)

	hen := ai.MustCompile("hen", bt.Loop(bt.Sequence(peck, bt.Wait(400*time.Millisecond))).Times(3))
	if err := lib.Write(os.Stdout, hen); err != nil {
		log.Fatal(err)
	}
	// Output:
	// format: 1
	// id: hen
	// root:
	//   loop: {sequence: [Peck, {wait: 400ms}]}
	//   times: 3
}
