// Command ebimiso checks, dry-runs and converts behaviour files, with no game.
package main

import (
	"os"

	"github.com/ebimiso/ebimiso/cmd/ebimiso/internal/cli"
)

func main() { os.Exit(cli.Main(os.Args[1:], os.Stdout, os.Stderr)) }
