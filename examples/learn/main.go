// Command learn shows two enemies that must reach an archer without being shot.
// The left one learns by table as you watch. The right one runs a neural network.
//
//	go run ./examples/learn
//
// The rules are in arena.go, the enemies in behaviours, and the window in game.go.
// train.py trains the network again, by running this program with -gym.
package main

import (
	"embed"
	"flag"
	"io/fs"
	"log"

	"github.com/ebimiso/ebimiso/ai/learn/gym"
)

//go:embed behaviours
var embedded embed.FS

var behaviours, _ = fs.Sub(embedded, "behaviours") // it fails only for a name that is not a path

func main() {
	training := flag.Bool("gym", false, "open no window, and offer the network's decisions over standard input and output")
	seed := flag.Uint64("seed", 1, "of the window's arenas")
	flag.Parse()
	var err error
	if *training {
		err = serve()
	} else {
		err = play(*seed)
	}
	if err != nil {
		log.Fatal(err)
	}
}

// serve lets another program play the hunter. Each game is one round.
func serve() error {
	trainer := gym.New(gym.Options{})
	lib, err := loadLibrary(behaviours, trainer.Kind())
	if err != nil {
		return err
	}
	return trainer.Serve(func(seed uint64) (gym.Tick, error) {
		a, err := newArena(lib, "hunter", seed)
		return func() (over bool) { return a.tick().isDecided() }, err
	})
}
