package cli

import (
	"bufio"
	"encoding/json"
	"fmt"
	"log/slog"
	"time"

	"github.com/spf13/pflag"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/learn"
)

func prepareRun(flags *pflag.FlagSet) func(invocation) error {
	id := flags.String("id", "", "the graph to run; the first file's by default")
	scriptFile := flags.String("script", "", "a YAML or JSON `file` that says what each leaf gives on each frame")
	frames := flags.Int("frames", 10, "how many frames to run")
	dt := flags.Duration("dt", 100*time.Millisecond, "the length of a frame")
	seed := flags.Int64("seed", 0, "the seed of the random stream")
	asJSON := flags.Bool("json", false, "print each frame as a line of JSON")

	return func(call invocation) error {
		if *frames < 0 || *dt < 0 {
			return usageError("--frames and --dt must be zero or more")
		}
		leaves, err := readScript(*scriptFile)
		if err != nil {
			return err
		}
		_, graph, err := call.loadGraph(leaves, *id)
		if err != nil {
			return err
		}
		if err := leaves.report(call.stderr); err != nil {
			return err
		}
		var fault error
		agent := ai.NewRuntime(ai.Options{
			Seed:     uint64(*seed),
			Services: []any{new(learn.Tables)},
			Logger:   slog.New(slog.NewTextHandler(call.stderr, &slog.HandlerOptions{ReplaceAttr: withoutTime})),
			OnFault:  func(f *ai.Fault) { fault = f },
		}).NewInstance(graph)

		out := bufio.NewWriter(call.stdout)
		encoder := json.NewEncoder(out)
		for i := 0; i < *frames && fault == nil && err == nil; i++ {
			if frame := leaves.stage.Next(agent.Update(*dt)); *asJSON {
				err = encoder.Encode(frame)
			} else {
				_, err = fmt.Fprintf(out, "%d %v\n", frame.Number, frame)
			}
		}
		if err := out.Flush(); err != nil {
			return err
		}
		return fault
	}
}

// withoutTime keeps a dry run's output the same each time.
func withoutTime(_ []string, attr slog.Attr) slog.Attr {
	if attr.Key == slog.TimeKey {
		return slog.Attr{}
	}
	return attr
}
