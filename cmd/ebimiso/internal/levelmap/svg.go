package levelmap

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
)

// Lengths in the picture's pixels.
const (
	margin      = 16
	mostWidth   = 900
	mostHeight  = 1500
	mostCell    = 28
	square      = 4 // by which labels are kept apart
	lineHeight  = 20
	letterWidth = 6.4 // on average
)

const style = `<style>
text{font:12px sans-serif;fill:#1d2330}
.label{font-size:11px;text-anchor:middle;stroke:#fff;stroke-width:3;stroke-linejoin:round;paint-order:stroke}
.island{font-weight:bold;font-style:italic}
.object{fill:none;stroke:#e8590c;stroke-width:1.5;stroke-linejoin:round}
.link{fill:none;stroke:#c2189b;stroke-width:2.5;marker-end:url(#arrow)}
.both{marker-start:url(#arrow)}
</style>
<marker id="arrow" viewBox="0 0 8 8" refX="6" refY="4" markerWidth="4" markerHeight="4" orient="auto-start-reverse"><path d="M0 0L8 4L0 8z" fill="#c2189b"/></marker>
`

type picture struct {
	*Survey
	bytes.Buffer
	scale        float64
	corner, size ai.Vec2 // of what is shown: on the level's screen, and in the picture
	labels       bytes.Buffer
	taken        map[nav.Cell]bool // the small squares that labels cover
}

// SVG returns a picture of the ground, islands, links and objects, with a legend.
func (s *Survey) SVG() ([]byte, error) {
	if patches := s.patches(); patches > maxPatches {
		return nil, fmt.Errorf("%s: the picture would have %d patches of ground, and the limit is %d; use larger cells with --cell", s.File, patches, maxPatches)
	}
	p := &picture{Survey: s, taken: map[nav.Cell]bool{}}
	p.frame()
	fmt.Fprintf(p, `<svg width="%.0f" height="%.0f">`+"\n", p.size.X+2*margin, p.size.Y+2*margin) // it clips
	p.drawCells()
	p.drawLinks()
	p.drawObjects()
	p.labelIslands()
	p.Write(p.labels.Bytes())
	p.WriteString("</svg>\n")
	end := p.drawLegend(ai.Vec2{X: p.size.X + 2*margin, Y: margin})
	return fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" width="%.0f" height="%.0f" viewBox="0 0 %.0[1]f %.0[2]f">`+
		"\n<title>%s</title>\n%s"+`<rect width="100%%" height="100%%" fill="#fff"/>`+"\n%s</svg>\n",
		end.X+margin, max(end.Y, p.size.Y+margin)+margin, escape(s.Name), style, p.Bytes()), nil
}

const maxPatches = 1 << 19

// patches counts the runs of like cells, each of which is a shape in the picture.
func (s *Survey) patches() (n int) {
	for i := range s.islandAt {
		if i%s.columns == 0 || s.groundAt(i) != s.groundAt(i-1) {
			n++
		}
	}
	return n
}

func escape(text string) string {
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(text)) // a Builder takes all
	return escaped.String()
}

// frame shows the map, and the objects that lie a little way outside it.
func (p *picture) frame() {
	low := p.ToScreen(p.center(0))
	high := low
	include := func(point ai.Vec2) {
		low, high = ai.Vec2{X: min(low.X, point.X), Y: min(low.Y, point.Y)}, ai.Vec2{X: max(high.X, point.X), Y: max(high.Y, point.Y)}
	}
	for _, y := range []int{0, min(1, p.rows-1), p.rows - 1} {
		for _, x := range []int{0, min(1, p.columns-1), p.columns - 1} {
			for _, point := range p.outline(y*p.columns+x, y*p.columns+x) {
				include(p.ToScreen(point))
			}
		}
	}
	spare := high.Sub(low).Scale(0.25)
	least, most := low.Sub(spare), high.Add(spare)
	for _, o := range p.Objects {
		for _, point := range o.Shape.Points {
			point = p.ToScreen(point)
			include(ai.Vec2{X: min(max(point.X, least.X), most.X), Y: min(max(point.Y, least.Y), most.Y)})
		}
	}
	size := high.Sub(low)
	p.scale = min(mostWidth/size.X, mostHeight/size.Y, mostCell/min(p.TileSize.X, p.TileSize.Y))
	p.corner, p.size = low, size.Scale(p.scale)
}

// at converts a point of the level to one of the picture.
func (p *picture) at(point ai.Vec2) ai.Vec2 {
	return p.ToScreen(point).Sub(p.corner).Scale(p.scale).Add(ai.Vec2{X: margin, Y: margin})
}

// outline returns the corners of a hexagon, or of a run of squares in a row.
func (p *picture) outline(first, last int) []ai.Vec2 {
	if p.Grid != nil {
		half := ai.Vec2{X: 0.5, Y: 0.5}.Scale(p.Grid.CellSize())
		return nav.Rect(p.center(first).Sub(half), p.center(last).Add(half)).Points
	}
	half, side := p.Hexes.Size.Scale(0.5), p.Hexes.Side/2
	corners := []ai.Vec2{{Y: -half.Y}, {X: half.X, Y: -side}, {X: half.X, Y: side}, {Y: half.Y}, {X: -half.X, Y: side}, {X: -half.X, Y: -side}}
	if p.Hexes.Flat {
		corners = []ai.Vec2{{X: -half.X}, {X: -side, Y: -half.Y}, {X: side, Y: -half.Y}, {X: half.X}, {X: side, Y: half.Y}, {X: -side, Y: half.Y}}
	}
	return nav.Polygon(corners...).Placed(p.center(first), 0).Points
}

func (p *picture) path(points []ai.Vec2, closed bool) string {
	var text []byte
	for i, point := range points {
		point = p.at(point)
		text = fmt.Appendf(text, "%c%.5g %.5g", "ML"[min(i, 1)], point.X, point.Y)
	}
	if closed {
		text = append(text, 'z')
	}
	return string(text)
}

func (p *picture) drawLinks() {
	for name, link := range p.links {
		class := "link both"
		if link.OneWay {
			class = "link"
		}
		fmt.Fprintf(p, `<path class="%s" d="%s"><title>%s</title></path>`+"\n", class, p.path([]ai.Vec2{link.From, link.To}, false), escape(name))
		// No label may hide an arrowhead.
		from, to := p.at(link.From), p.at(link.To)
		back := from.Sub(to).Unit()
		for _, point := range []ai.Vec2{to, to.Add(back.Scale(square)), to.Add(back.Scale(2 * square))} {
			p.taken[nav.Cell{X: int(point.X) / square, Y: int(point.Y) / square}] = true
		}
	}
}

func (p *picture) drawObjects() {
	lines := map[[2]ai.Vec2]bool{}
	for _, link := range p.links {
		lines[[2]ai.Vec2{link.From, link.To}] = true
	}
	for _, o := range p.Objects {
		points, at := o.Shape.Points, p.at(o.At)
		title := escape(strings.TrimSpace(fmt.Sprintf("%s %s #%s", o.Name, o.Class, o.ID)))
		switch {
		case len(points) == 2 && lines[[2]ai.Vec2(points)]:
			at = p.at(points[0].Add(points[1]).Scale(0.5)) // it is drawn as a link
		case len(points) == 1:
			fmt.Fprintf(p, `<circle cx="%.5g" cy="%.5g" r="3.5" fill="#e8590c" stroke="#fff"><title>%s</title></circle>`+"\n", at.X, at.Y, title)
		default:
			fmt.Fprintf(p, `<path class="object" d="%s"><title>%s</title></path>`+"\n", p.path(points, o.Shape.Closed), title)
		}
		p.label(cmp.Or(o.Name, o.Class), at)
	}
}

// labelIslands numbers each island at the cell that is halfway through it, unless it is tiny and not in the legend.
func (p *picture) labelIslands() {
	seen := make([]int, len(p.islands))
	for i, number := range p.islandAt {
		if number == 0 || len(p.islands) == 1 || int(number) > len(islandColours) && p.islands[number-1] < 4 {
			continue
		}
		if seen[number-1]++; seen[number-1] == p.islands[number-1]/2+1 {
			p.write(fmt.Sprint(number), " island", p.at(p.center(i)).Add(ai.Vec2{Y: 4}))
		}
	}
}

// label writes above a point or below it, unless other labels are in the way.
func (p *picture) label(text string, at ai.Vec2) {
	for _, down := range []float64{-8, 17, -20} {
		if text == "" || p.write(short(text), "", at.Add(ai.Vec2{Y: down})) {
			return
		}
	}
}

func (p *picture) write(text, class string, at ai.Vec2) bool {
	if at.X < 0 || at.Y < 0 || at.X > p.size.X+2*margin || at.Y > p.size.Y+2*margin {
		return false
	}
	half := float64(utf8.RuneCountInString(text)) * letterWidth / 2
	at = ai.Vec2{X: max(half, min(at.X, p.size.X+2*margin-half)), Y: max(at.Y, 11)}
	var covered []nav.Cell
	for y := int(at.Y-8) / square; y <= int(at.Y)/square; y++ {
		for x := int(at.X-half) / square; x <= int(at.X+half)/square; x++ {
			if covered = append(covered, nav.Cell{X: x, Y: y}); p.taken[nav.Cell{X: x, Y: y}] {
				return false
			}
		}
	}
	for _, c := range covered {
		p.taken[c] = true
	}
	fmt.Fprintf(&p.labels, `<text class="label%s" x="%.5g" y="%.5g">%s</text>`+"\n", class, at.X, at.Y, escape(text))
	return true
}
