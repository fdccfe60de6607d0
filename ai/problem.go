package ai

import (
	"fmt"
	"strings"
)

// Place is a position in a file. Lines and columns count from 1; zero means unknown.
type Place struct {
	File      string
	Line, Col int
}

func (p Place) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, max(p.Col, 1))
}

// Problem is one error or warning about a definition.
type Problem struct {
	Place   Place  // zero for a definition written in Go
	Path    string // of the node, if there is one
	Message string
	Warning bool
}

// String gives the form `file:line:col: path: message`.
func (p Problem) String() string {
	var parts []string
	if p.Place.File != "" {
		parts = append(parts, p.Place.String())
	}
	if p.Warning {
		parts = append(parts, "warning")
	}
	if p.Path != "" {
		parts = append(parts, p.Path)
	}
	return strings.Join(append(parts, p.Message), ": ")
}

// Problems is the error that [Compile] returns. It prints one problem a line.
type Problems []Problem

func (ps Problems) Error() string {
	lines := make([]string, len(ps))
	for i, p := range ps {
		lines[i] = p.String()
	}
	return strings.Join(lines, "\n")
}

// Err returns the problems that are not warnings, or nil if there are none.
func (ps Problems) Err() error {
	var errs Problems
	for _, p := range ps {
		if !p.Warning {
			errs = append(errs, p)
		}
	}
	if errs == nil {
		return nil
	}
	return errs
}
