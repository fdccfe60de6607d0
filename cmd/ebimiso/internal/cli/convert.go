package cli

import "github.com/spf13/pflag"

func prepareConvert(flags *pflag.FlagSet) func(invocation) error {
	id := flags.String("id", "", "the graph to print; the first file's by default")
	return func(call invocation) error {
		lib, graph, err := call.loadGraph(&script{}, *id)
		if err != nil {
			return err
		}
		return lib.Write(call.stdout, graph)
	}
}
