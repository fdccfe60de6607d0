package tiled_test

import (
	"fmt"
	"log"
	"os"

	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/ai/nav/level"
	"github.com/ebimiso/ebimiso/ai/nav/tiled"
)

func ExampleLoad() {
	files := os.DirFS("testdata")

	lvl, err := tiled.Load(files, "maps/fort.tmx", level.Options{Walls: []string{"Walls"}})
	if err != nil {
		log.Fatal(err)
	}

	for _, guard := range lvl.OfClass("guard") {
		health, err := level.Get[int](guard.Properties, "health")
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(guard.At, health, guard.Route())
	}

	start, _ := lvl.Point("start")
	cellar, _ := lvl.Point("cellar")
	fmt.Println(lvl.Grid.Reaches(nav.Route{From: start, To: cellar}), lvl.Grid.Reaches(nav.Route{From: cellar, To: start}))
	// Output:
	// {88 72} 50 [{40 40} {136 40} {136 88} {40 88}]
	// true false
}
