package cli

import (
	"github.com/spf13/pflag"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/learn/onnx"
	"github.com/ebimiso/ebimiso/editor/filetest"
)

func prepareTest(flags *pflag.FlagSet) func(invocation) error {
	only := flags.String("case", "", "run only the cases whose name holds this `text`")
	catalog := catalogFlag(flags)
	return func(call invocation) (err error) {
		options := filetest.Options{Case: *only, Kinds: []ai.Part{onnx.Kind()}}
		if *catalog != "" {
			if options.Library, err = newLibrary(*catalog); err != nil {
				return err
			}
		}
		return filetest.Run(call.stdout, options, call.files...)
	}
}
