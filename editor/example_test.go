package editor_test

import (
	"log"
	"os"
	"time"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/editor"
	"github.com/ebimiso/ebimiso/systems"
)

func ExampleServe() {
	lib := systems.NewLibrary()
	brains := systems.NewBehaviours(donburi.NewWorld(), systems.Options{Library: lib})
	const dir = "testdata"

	if err := lib.Load(os.DirFS(dir)).Err(); err != nil {
		log.Fatal(err)
	}
	page, err := editor.Serve(dir, editor.Options{Library: lib, Brains: brains})
	if err != nil {
		log.Fatal(err)
	}
	defer page.Close()
	log.Print("the editor is at ", page.URL())

	// In Game.Update:
	if page.Update() {
		brains.Update(time.Second / 60) // and the rest of the game's tick
	}
	// Output:
}
