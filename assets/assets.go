// Package assets holds the demo's behaviour files, maps and tiles.
package assets

import "embed"

// FS has the folders behaviours and maps.
//
//go:embed behaviours maps
var FS embed.FS
