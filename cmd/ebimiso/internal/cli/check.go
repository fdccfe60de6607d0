package cli

import (
	"fmt"

	"github.com/spf13/pflag"

	"github.com/ebimiso/ebimiso/ai/library"
)

func prepareCheck(flags *pflag.FlagSet) func(invocation) error {
	catalog := catalogFlag(flags)
	return func(call invocation) error {
		lib, err := newLibrary(*catalog)
		if err != nil {
			return err
		}
		report := call.load(lib)
		errs, warnings := 0, 0
		for _, problem := range report.Problems {
			if problem.Warning {
				warnings++
			} else {
				errs++
			}
		}
		for _, file := range report.Files {
			fmt.Fprintf(call.stdout, "%s: %s\n", file.Path, contents(file))
		}
		fmt.Fprintf(call.stdout, "%s, %s, %s\n", count(len(report.Files), "file"), count(errs, "error"), count(warnings, "warning"))
		switch {
		case errs > 0:
			return errReported
		case len(report.Files) == 0:
			return fmt.Errorf("%s: it holds no behaviour file", call.files[0])
		}
		return nil
	}
}

func contents(file library.FileReport) string {
	switch {
	case !file.OK:
		return "has errors"
	case file.Declares != "":
		return file.Declares + " " + file.ID
	case file.ID == "":
		return "a library, with no root"
	}
	return "graph " + file.ID
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
