package document

import (
	"path"
	"strings"
)

// Format is a language that behaviours are written in.
type Format uint8

// The formats.
const (
	NoFormat Format = iota
	Native
	Panda
	GAIA
)

// FormatOf returns the format that a file's extension names, in any letter case.
func FormatOf(file string) Format {
	switch strings.ToLower(path.Ext(file)) {
	case ".yaml", ".yml", ".json":
		return Native
	case ".bt", ".txt":
		return Panda
	case ".xml":
		return GAIA
	}
	return NoFormat
}

// IsHidden reports whether loading a folder passes over a file or folder of that name.
func IsHidden(name string) bool { return strings.HasPrefix(name, ".") }
