package levelfile

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/internal/suggest"
)

// Limits of a level. docs/levels.md states them all.
const (
	MaxCells    = 1 << 22
	MaxSide     = 1 << 15
	MaxName     = 256
	maxTileSize = 1 << 14
)

// Quota is something of which a level may have only so much.
type Quota int

// The quotas. What is used again, as a template is, counts each time.
const (
	files Quota = iota
	fileBytes
	Layers
	LayerCells
	Tiles
	TileKinds
	Objects
	Points
	Properties
)

var quotas = [...]struct {
	most int
	what string
}{
	files:      {1 << 10, "files"},
	fileBytes:  {64 << 20, "bytes in its files"},
	Layers:     {1 << 10, "layers"},
	LayerCells: {1 << 24, "cells in its layers"},
	Tiles:      {1 << 22, "tiles"},
	TileKinds:  {1 << 16, "different tiles"},
	Objects:    {1 << 16, "objects"},
	Points:     {1 << 21, "points in its shapes"},
	Properties: {1 << 20, "properties"},
}

// Spend returns an error if n more would pass a quota.
func (r *Reader) Spend(q Quota, n int) error {
	if n < 0 || n > quotas[q].most-r.spent[q] {
		return fmt.Errorf("the level has more than %d %s; split it", quotas[q].most, quotas[q].what)
	}
	r.spent[q] += n
	return nil
}

// CheckSize returns an error if a level or a layer is empty or too large, or its tiles are.
func CheckSize(width, height int, tile ai.Vec2) error {
	if min(width, height) < 1 || max(width, height) > MaxSide || width*height > MaxCells {
		return fmt.Errorf("it is %d by %d cells; use 1 to %d a side, and at most %d in all", width, height, MaxSide, MaxCells)
	}
	if !(min(tile.X, tile.Y) >= 1 && max(tile.X, tile.Y) <= maxTileSize) {
		return fmt.Errorf("its tiles are %g by %g pixels; use 1 to %d", tile.X, tile.Y, maxTileSize)
	}
	return nil
}

// Choices ends a message about a wrong name with the right ones, the likeliest first.
func Choices(wrong string, names []string) string {
	const most = 200
	var listed []string
	for _, name := range names {
		if name = strconv.Quote(name[:min(len(name), MaxName)]); !slices.Contains(listed, name) {
			if listed = append(listed, name); len(listed) > most {
				listed[most] = "and more"
				break
			}
		}
	}
	if listed == nil {
		return "there are none"
	}
	list := "one of: " + strings.Join(listed, ", ")
	if nearest, ok := suggest.Nearest(wrong, names); ok && wrong != "" {
		return fmt.Sprintf("did you mean %q? Use %s", nearest, list)
	}
	return "use " + list
}
