// Demo is a set of small games whose NPCs run on ebimiso. See docs/demo.md.
package main

import (
	"os"

	"github.com/ebimiso/ebimiso/game"
)

func main() {
	os.Exit(game.Main(os.Args[1:], os.Stdout, os.Stderr))
}
