// Package levelmap describes and draws a level as agents will see it, for the map command.
package levelmap

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/ai/nav/level"
)

// Counts are in the level's own cells.
type Counts struct {
	Width   int `json:"width"`
	Height  int `json:"height"`
	Walls   int `json:"walls"`
	Objects int `json:"objects"`
}

// Count takes a level that was built with these walls, and with no cell size.
func Count(l *level.Level, walls []string) Counts {
	own := l.Layout
	if l.Grid != nil && l.Size != (ai.Vec2{}) { // in LDtk each layer has cells of its own, and the grid has those of the walls
		own.Width, own.Height = l.Grid.Size()
		own.TileSize = ai.Vec2{X: l.Grid.CellSize(), Y: l.Grid.CellSize()}
	}
	counts := Counts{Width: own.Width, Height: own.Height, Objects: len(l.Objects)}
	for i := range own.Width * own.Height {
		if l.Grid == nil && l.Map.(*nav.Waypoints).Ground(i).Blocked ||
			l.Grid != nil && l.Grid.Ground(l.Grid.CellAt(own.Center(nav.Cell{X: own.First.X + i%own.Width, Y: own.First.Y + i/own.Width}))).Blocked {
			counts.Walls++
		}
	}
	// A layer's offset may put some of its walls beyond the edge, where all is blocked.
	beyond := map[nav.Cell]bool{}
	for _, name := range walls {
		layer, err := l.Layer(name)
		if err != nil || layer.Offset == (ai.Vec2{}) || layer.TileSize != own.TileSize {
			continue
		}
		cells := layer.Tiles
		if layer.Kind == level.IntGridLayer {
			cells = layer.Values
		}
		for _, placed := range cells {
			c := own.CellAt(own.FromScreen(own.ToScreen(own.Center(placed.Cell)).Add(layer.Offset)))
			if x, y := c.X-own.First.X, c.Y-own.First.Y; x < 0 || y < 0 || x >= own.Width || y >= own.Height {
				beyond[c] = true
			}
		}
	}
	counts.Walls += len(beyond)
	return counts
}

// Survey is what a level's map holds, cell by cell.
type Survey struct {
	*level.Level
	columns, rows int
	groundAt      func(i int) nav.Ground
	grounds       []tally // the commonest first; plain open ground is left out
	islandAt      []int32 // from 1, in reading order; 0 where it is blocked
	islands       []int   // the number of cells of each
	links         iter.Seq2[string, nav.Link]
}

type tally struct {
	nav.Ground
	cells int
}

// SurveyOf goes over a level's map.
func SurveyOf(l *level.Level) *Survey {
	s := &Survey{Level: l, columns: l.Width, rows: l.Height}
	var neighbours func(i int) iter.Seq[int]
	if waypoints, ok := l.Map.(*nav.Waypoints); ok {
		s.groundAt, s.links, neighbours = waypoints.Ground, waypoints.Links(), waypoints.Neighbours
	} else {
		s.columns, s.rows = l.Grid.Size()
		s.groundAt, s.links = func(i int) nav.Ground { return l.Grid.Ground(s.cell(i)) }, l.Grid.Links()
	}
	cells, numbers := map[nav.Ground]int{}, map[int]int32{}
	s.islandAt = make([]int32, s.columns*s.rows)
	for i := range s.islandAt {
		ground := s.groundAt(i)
		if ground != (nav.Ground{}) {
			cells[ground]++
		}
		switch {
		case ground.Blocked || s.islandAt[i] != 0:
		case l.Grid == nil:
			s.flood(i, neighbours)
		default:
			island := l.Grid.Island(s.center(i), 0)
			if numbers[island] == 0 {
				s.islands = append(s.islands, 0)
				numbers[island] = int32(len(s.islands))
			}
			s.islandAt[i] = numbers[island]
			s.islands[s.islandAt[i]-1]++
		}
	}
	for ground := range maps.Keys(cells) {
		s.grounds = append(s.grounds, tally{ground, cells[ground]})
	}
	slices.SortFunc(s.grounds, func(a, b tally) int {
		if a.cells != b.cells {
			return b.cells - a.cells
		}
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Cost, b.Cost), cmp.Compare(describe(a.Ground), describe(b.Ground)))
	})
	return s
}

// flood numbers the island of a waypoint.
func (s *Survey) flood(start int, neighbours func(int) iter.Seq[int]) {
	number, found := int32(len(s.islands)+1), []int{start}
	s.islandAt[start] = number
	for i := 0; i < len(found); i++ {
		for next := range neighbours(found[i]) {
			if s.islandAt[next] == 0 && !s.groundAt(next).Blocked {
				s.islandAt[next], found = number, append(found, next)
			}
		}
	}
	s.islands = append(s.islands, len(found))
}

func (s *Survey) cell(i int) nav.Cell { return nav.Cell{X: i % s.columns, Y: i / s.columns} }

func (s *Survey) center(i int) ai.Vec2 {
	if s.Grid == nil {
		return s.Hexes.Center(s.cell(i))
	}
	return s.Grid.Center(s.cell(i))
}

func describe(ground nav.Ground) string {
	var facts []string
	switch {
	case ground.Blocked && ground.Opaque:
		facts = []string{"blocks walking and sight"}
	case ground.Blocked:
		facts = []string{"blocks walking"}
	case ground.Opaque:
		facts = []string{"blocks sight"}
	}
	if !ground.Blocked && (ground.Cost > 1 || facts == nil) {
		facts = append(facts, fmt.Sprintf("costs %g", max(ground.Cost, 1)))
	}
	if ground.Name == "" {
		return strings.Join(facts, ", ")
	}
	return short(ground.Name) + ": " + strings.Join(facts, ", ")
}

// short makes a name fit on a line, and safe to print on a terminal.
func short(name string) string {
	const most = 40
	letters := []rune(name)
	for i, letter := range letters {
		if letter < ' ' || letter >= 0x7F && letter < 0xA0 {
			letters[i] = ' '
		}
	}
	if len(letters) > most {
		return string(letters[:most-1]) + "…"
	}
	return string(letters)
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

func (s *Survey) extent() string {
	if s.Grid == nil {
		return fmt.Sprintf("%s, %d by %d waypoints", s.Orientation, s.columns, s.rows)
	}
	return fmt.Sprintf("%s, %d by %d cells of %g", s.Orientation, s.columns, s.rows, s.Grid.CellSize())
}

// maxListed is the most lines of one kind in a summary or a legend.
const maxListed = 16

// Summary returns a few lines of text.
func (s *Survey) Summary() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s: %s\n", short(s.Name), s.extent())
	for _, t := range s.grounds[:min(len(s.grounds), maxListed)] {
		fmt.Fprintf(&text, "  %s (%s)\n", describe(t.Ground), count(t.cells, "cell"))
	}
	if more := len(s.grounds) - maxListed; more > 0 {
		fmt.Fprintf(&text, "  and %s more\n", count(more, "ground"))
	}
	if len(s.grounds) == 0 {
		text.WriteString("  all is open; name the walls with --walls\n")
	}
	fmt.Fprintf(&text, "%s, %s, %s\n", count(len(s.islands), "island"), count(len(maps.Collect(s.links)), "link"), count(len(s.Objects), "object"))
	var layers []string
	for _, layer := range s.Layers {
		layers = append(layers, fmt.Sprintf("%s (%s)", short(layer.Name), layer.Kind))
	}
	fmt.Fprintf(&text, "layers: %s\n", cmp.Or(strings.Join(layers, ", "), "none"))
	return text.String()
}
