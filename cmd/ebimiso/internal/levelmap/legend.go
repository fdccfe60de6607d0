package levelmap

import (
	"fmt"
	"maps"
	"unicode/utf8"

	"github.com/ebimiso/ebimiso/ai"
)

// drawLegend returns its bottom right corner.
func (p *picture) drawLegend(corner ai.Vec2) ai.Vec2 {
	end := corner
	line := func(symbol, text string) {
		indent := 0.0
		if symbol != "" {
			indent = 34
		}
		fmt.Fprintf(p, `<g transform="translate(%.0f %.0f)">%s<text x="%.0f" y="12">%s</text></g>`+"\n", corner.X, end.Y, symbol, indent, escape(text))
		end = ai.Vec2{X: max(end.X, corner.X+indent+float64(utf8.RuneCountInString(text))*letterWidth), Y: end.Y + lineHeight}
	}
	swatch := func(fill string) string {
		return fmt.Sprintf(`<rect width="26" height="15" fill="%s" stroke="#9aa0a8"/>`, fill)
	}
	line("", short(p.Name))
	line("", p.extent())
	end.Y += lineHeight / 2
	for i, t := range p.grounds[:min(len(p.grounds), maxListed)] {
		line(swatch(fmt.Sprintf("url(#ground%d)", i)), fmt.Sprintf("%s (%d)", describe(t.Ground), t.cells))
	}
	if more := len(p.grounds) - maxListed; more > 0 {
		line("", "and "+count(more, "ground")+" more")
	}
	for i, cells := range p.islands[:min(len(p.islands), len(islandColours))] {
		line(swatch(islandColours[i]), fmt.Sprintf("island %d (%d)", i+1, cells))
	}
	if more := len(p.islands) - len(islandColours); more > 0 {
		line("", "and "+count(more, "island")+" more, in the same colours")
	}
	if links := len(maps.Collect(p.links)); links > 0 {
		line(`<path class="link" d="M0 8H24"/>`, count(links, "link"))
	}
	line(`<path class="object" d="M1 1h24v13h-24z"/>`, count(len(p.Objects), "object"))
	return end
}
