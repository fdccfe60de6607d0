package game_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log"
	"os"

	"github.com/ebimiso/ebimiso/game"
)

func ExampleMain() {
	var out bytes.Buffer
	status := game.Main([]string{"-scene", "tanks", "-headless", "-frames", "600"}, &out, os.Stderr)

	var line struct {
		Scene        string
		Frame, Shots int
	}
	if err := json.Unmarshal(out.Bytes(), &line); err != nil {
		log.Fatal(err)
	}
	fmt.Println(status, line.Scene, line.Frame, line.Shots > 0)
	// Output: 0 tanks 600 true
}
