package cli

import (
	"fmt"
	"io"

	"github.com/spf13/pflag"

	"github.com/ebimiso/ebimiso/ai/inspect/diagram"
)

//go:generate go test -run TestTheManualsDiagramsAreCurrent -redraw

var diagramFormats = map[string]func(*diagram.Diagram, io.Writer) error{
	"svg":     (*diagram.Diagram).WriteSVG,
	"mermaid": (*diagram.Diagram).WriteMermaid,
	"dot":     (*diagram.Diagram).WriteDOT,
}

func prepareGraph(flags *pflag.FlagSet) func(invocation) error {
	id := flags.String("id", "", "the graph to draw; the first file's by default")
	format := flags.String("format", "svg", "svg, mermaid or dot")
	return func(call invocation) error {
		write := diagramFormats[*format]
		if write == nil {
			return usageError(fmt.Sprintf("--format is %q; use svg, mermaid or dot", *format))
		}
		_, graph, err := call.loadGraph(&script{}, *id)
		if err != nil {
			return err
		}
		return write(diagram.Of(graph), call.stdout)
	}
}
