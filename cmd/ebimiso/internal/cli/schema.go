package cli

import "github.com/spf13/pflag"

func prepareSchema(flags *pflag.FlagSet) func(invocation) error {
	catalog := catalogFlag(flags)
	return func(call invocation) error {
		lib, err := newLibrary(*catalog)
		if err != nil {
			return err
		}
		return lib.WriteSchema(call.stdout)
	}
}
