package levelmap

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ebimiso/ebimiso/ai/nav"
)

var (
	islandColours  = []string{"#f6f3e7", "#d6ecfb", "#dcf3d5", "#fbdfe4", "#e7defa", "#fdeab8", "#cff2ec"}
	blockedColours = []string{"#4a8fd4", "#3fa7a0", "#8a7fd0", "#7e97ab"}
	groundColours  = []string{"#a6762b", "#2f8f46", "#2b6fc4", "#c23b3b", "#7a4bc2", "#11858c", "#77791c", "#6b6b6b"}
)

// regions returns, for each of so many kinds, a path round the cells of that kind. A kind below 0 is left out.
func (p *picture) regions(kinds int, kindOf func(cell int) int) []strings.Builder {
	paths := make([]strings.Builder, kinds)
	for i := 0; i < len(p.islandAt); i++ {
		first, kind := i, kindOf(i)
		for p.Grid != nil && (i+1)%p.columns != 0 && kindOf(i+1) == kind {
			i++
		}
		if kind >= 0 {
			paths[kind].WriteString(p.path(p.outline(first, i), true))
		}
	}
	return paths
}

func (p *picture) drawCells() {
	edge := ""
	if p.Grid == nil {
		edge = ` stroke="#9aa0a8" stroke-width="0.4"`
	}
	for i, path := range p.regions(len(islandColours), func(cell int) int { return int(p.islandAt[cell]-1) % len(islandColours) }) {
		if path.Len() > 0 {
			fmt.Fprintf(p, `<path fill="%s"%s d="%s"/>`+"\n", islandColours[i], edge, path.String())
		}
	}
	// Past those that the legend lists, grounds are told apart only by what they block.
	kinds := map[nav.Ground]int{{}: -1}
	for i, t := range p.grounds {
		if kinds[t.Ground] = i; i >= maxListed {
			kinds[t.Ground] = maxListed + slices.Index(otherGrounds, nav.Ground{Blocked: t.Blocked, Opaque: t.Opaque})
		}
	}
	for i, path := range p.regions(maxListed+len(otherGrounds), func(cell int) int { return kinds[p.groundAt(cell)] }) {
		if path.Len() > 0 {
			p.definePattern(i)
			fmt.Fprintf(p, `<path fill="url(#ground%d)" d="%s"/>`+"\n", i, path.String())
		}
	}
}

var otherGrounds = []nav.Ground{{}, {Opaque: true}, {Blocked: true}, {Blocked: true, Opaque: true}}

// definePattern makes blocked ground solid, ground that blocks only sight dotted, and the rest striped: the dearer, the thicker.
func (p *picture) definePattern(i int) {
	var ground nav.Ground
	if i < maxListed {
		ground = p.grounds[i].Ground
	} else {
		ground = otherGrounds[i-maxListed]
	}
	alike := 0
	for _, other := range p.grounds[:min(i, len(p.grounds))] {
		if other.Blocked == ground.Blocked && (!ground.Blocked || other.Opaque == ground.Opaque) {
			alike++
		}
	}
	colour := groundColours[alike%len(groundColours)]
	mark := fmt.Sprintf(`<rect width="%.2g" height="6" fill="%s"/>`, min(0.6*max(ground.Cost, 1), 4), colour)
	switch {
	case ground.Blocked && ground.Opaque:
		mark = fmt.Sprintf(`<rect x="-1" y="-1" width="8" height="8" fill="%s"/>`, []string{"#394150", "#5c4636", "#2f5241"}[alike%3])
	case ground.Blocked:
		mark = fmt.Sprintf(`<rect x="-1" y="-1" width="8" height="8" fill="%s"/>`, blockedColours[alike%len(blockedColours)])
	case ground.Opaque:
		mark = fmt.Sprintf(`<circle cx="3" cy="3" r="1.8" fill="%s"/>`, colour)
	}
	turn := 45
	if ground.Blocked {
		turn = 0
	}
	fmt.Fprintf(p, `<pattern id="ground%d" width="6" height="6" patternUnits="userSpaceOnUse" patternTransform="rotate(%d)">%s</pattern>`+"\n", i, turn, mark)
}
