package diagram_test

import (
	"log"
	"os"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/inspect/diagram"
)

func ExampleOf() {
	graph := ai.MustCompile("nap", bt.Sequence(bt.Wait(time.Second), bt.Log("awake")))
	if err := diagram.Of(graph).WriteMermaid(os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output:
	// flowchart LR
	//   n0("sequence")
	//   n1("wait 1s")
	//   n2("log awake")
	//   n0 --- n1
	//   n0 --- n2
	//   classDef action fill:#ffffff,stroke:#5b6676,color:#1b222c
	//   class n1,n2 action
	//   classDef composite fill:#dcebfd,stroke:#3b76c4,color:#1b222c
	//   class n0 composite
}
