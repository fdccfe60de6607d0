// Package cli is the ebimiso command.
package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/ebimiso/ebimiso/internal/suggest"
)

// Exit statuses.
const (
	exitDone = iota
	exitBadInput
	exitUsage
)

type command struct {
	name, operands, summary string
	// prepare declares the flags, and returns what to run once they are parsed.
	prepare func(flags *pflag.FlagSet) func(call invocation) error
}

type invocation struct {
	files          []string
	stdout, stderr io.Writer
}

var commands = []command{
	{"check", "FILE-OR-DIR...", "Load files together and report every error and warning.", prepareCheck},
	{"run", "FILE...", "Run a graph with scripted leaves and no game.", prepareRun},
	{"test", "FILE-OR-DIR...", "Run the cases in .aitest files, which say what a behaviour should do.", prepareTest},
	{"convert", "FILE...", "Print a graph, and those that it uses, as one native file.", prepareConvert},
	{"graph", "FILE...", "Draw a graph as SVG, Mermaid or DOT.", prepareGraph},
	{"map", "FILE", "Show a Tiled or LDtk level as agents will see it.", prepareMap},
	{"schema", "", "Print a JSON Schema of the native format, for a text editor.", prepareSchema},
	{"edit", "DIR", "Serve the visual editor for a folder, and print its address.", prepareEdit},
}

// usageError is a fault in the command line, not in a file.
type usageError string

func (e usageError) Error() string { return string(e) }

// errReported means that the problems have been printed already.
var errReported = errors.New("problems were reported")

// Main runs a command line and returns its exit status.
func Main(args []string, stdout, stderr io.Writer) int {
	if len(args) == 0 {
		printUsage(stderr)
		return exitUsage
	}
	if slices.Contains([]string{"help", "-h", "-help", "--help"}, args[0]) {
		printUsage(stdout)
		return exitDone
	}
	var names []string
	for _, c := range commands {
		if names = append(names, c.name); c.name == args[0] {
			return c.run(args[1:], stdout, stderr)
		}
	}
	fmt.Fprintf(stderr, "ebimiso: %q is not a command; %s\n", args[0], suggest.Remedy(args[0], names, ""))
	return exitUsage
}

func printUsage(w io.Writer) {
	fmt.Fprintln(w, "usage: ebimiso COMMAND [FLAGS] FILE...")
	for _, c := range commands {
		fmt.Fprintf(w, "  %-8s %s\n", c.name, c.summary)
	}
	fmt.Fprintln(w, "ebimiso COMMAND --help lists its flags.")
}

func (c command) run(args []string, stdout, stderr io.Writer) int {
	flags := pflag.NewFlagSet(c.name, pflag.ContinueOnError)
	flags.Usage = func() {}
	action := c.prepare(flags)
	usage := fmt.Sprintf("usage: ebimiso %s\n%s\n%s", strings.TrimSpace(c.name+" "+c.operands), c.summary, flags.FlagUsages())

	err := flags.Parse(withLongFlags(args, flags))
	switch {
	case errors.Is(err, pflag.ErrHelp):
		fmt.Fprint(stdout, usage)
		return exitDone
	case err != nil:
		err = usageError(err.Error())
	case flags.NArg() > 0 && c.operands == "":
		err = usageError(flags.Arg(0) + " is one argument too many")
	case flags.NArg() == 0 && c.operands != "":
		err = usageError("no file is given")
	default:
		err = action(invocation{flags.Args(), stdout, stderr})
	}
	switch {
	case err == nil:
		return exitDone
	case errors.As(err, new(usageError)):
		fmt.Fprintf(stderr, "ebimiso %s: %v\n%s", c.name, err, usage)
		return exitUsage
	case !errors.Is(err, errReported):
		fmt.Fprintln(stderr, err)
	}
	return exitBadInput
}

// withLongFlags lets -frames mean --frames, as it does for the demo and for go itself.
func withLongFlags(args []string, flags *pflag.FlagSet) []string {
	args = slices.Clone(args)
	for i, arg := range args {
		name, _, _ := strings.Cut(arg, "=")
		if name, ok := strings.CutPrefix(name, "-"); ok && flags.Lookup(name) != nil {
			args[i] = "-" + arg
		}
	}
	return args
}
