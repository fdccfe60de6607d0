package diagram

import (
	"bufio"
	"fmt"
	"html"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/ebimiso/ebimiso/ai"
)

type look struct {
	fill, stroke string
	radius       float64
}

var looks = map[Style]look{
	Composite:  {"#dcebfd", "#3b76c4", 5},
	Action:     {"#ffffff", "#5b6676", 5},
	Perception: {"#dff5e3", "#35915a", 14},
	Factor:     {"#efe7fd", "#7b57c2", 5},
	Group:      {"#fdf0d2", "#b98516", 5},
	Machine:    {"#f6f8fa", "#a5afbc", 10},
	State:      {"#fff4ec", "#cf7134", 9},
	Start:      {"#39424e", "#39424e", 6},
	Terminal:   {"#e7ebf0", "#8b96a5", 14},
}

const ink, mutedInk, lineColour = "#1b222c", "#46505e", "#6b7685"

// WriteSVG writes a picture that is complete in itself, with no script or link.
func (d *Diagram) WriteSVG(w io.Writer) error {
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]s" height="%[2]s" viewBox="0 0 %[1]s %[2]s" role="img" font-family="%[3]s">`+"\n",
		number(d.Width), number(d.Height), FontFamily)
	fmt.Fprintf(out, "<title>%s</title>\n<rect width=\"100%%\" height=\"100%%\" rx=\"8\" fill=\"#ffffff\"/>\n", html.EscapeString(d.Title))
	for i := range d.Boxes {
		d.Boxes[i].writeSVG(out)
	}
	for i := range d.Edges {
		d.Edges[i].writeSVG(out)
	}
	for _, edge := range d.Edges {
		if edge.Lines != nil {
			behind := "#ffffff"
			if in := d.Boxes[edge.From].In; in >= 0 {
				behind = looks[d.Boxes[in].Style].fill
			}
			fmt.Fprintf(out, `<rect %s fill="%s"/>`, edge.Label.attributes(), behind)
			writeLines(out, edge.Lines)
			fmt.Fprint(out, "\n")
		}
	}
	fmt.Fprint(out, "</svg>\n")
	return out.Flush()
}

func (b *Box) writeSVG(out *bufio.Writer) {
	look := looks[b.Style]
	fmt.Fprint(out, "<g>")
	if b.Summary != "" {
		fmt.Fprintf(out, "<title>%s</title>", html.EscapeString(b.Summary))
	}
	fmt.Fprintf(out, `<rect %s rx="%v" fill="%s" stroke="%s"/>`, b.attributes(), look.radius, look.fill, look.stroke)
	writeLines(out, b.Lines)
	if len(b.Curve) > 0 {
		plot := Rect{b.Curve[0].X - 2, b.Y + (b.H-plotHeight)/2 - 2, plotWidth + 4, plotHeight + 4}
		fmt.Fprintf(out, `<rect %s rx="2" fill="#ffffff"/><polyline points="%s" fill="none" stroke="%s" stroke-width="1.5" stroke-linejoin="round"/>`,
			plot.attributes(), coordinates(b.Curve...), look.stroke)
	}
	fmt.Fprint(out, "</g>\n")
}

func (e *Edge) writeSVG(out *bufio.Writer) {
	fmt.Fprintf(out, `<path d="M%s`, coordinates(e.Points[0]))
	for i := 1; i < len(e.Points); i += 3 {
		if e.Points[i] == e.Points[i-1] {
			fmt.Fprintf(out, " L%s", coordinates(e.Points[i+2]))
		} else {
			fmt.Fprintf(out, " C%s", coordinates(e.Points[i:i+3]...))
		}
	}
	fmt.Fprintf(out, `" fill="none" stroke="%s" stroke-width="1.2"/>`, lineColour)
	if e.Arrow {
		tip := e.Points[len(e.Points)-1]
		back := tip.Y - math.Copysign(8, tip.Y-e.Points[len(e.Points)-4].Y)
		fmt.Fprintf(out, `<polygon points="%s" fill="%s"/>`, coordinates(tip, ai.Vec2{X: tip.X - 4, Y: back}, ai.Vec2{X: tip.X + 4, Y: back}), lineColour)
	}
	fmt.Fprint(out, "\n")
}

func writeLines(out *bufio.Writer, lines []Line) {
	for _, line := range lines {
		style := `fill="` + mutedInk + `"`
		if line.Strong {
			style = `font-weight="bold" fill="` + ink + `"`
		}
		fmt.Fprintf(out, `<text x="%s" y="%s" font-size="%v" %s>%s</text>`, number(line.At.X), number(line.At.Y), line.Size, style, html.EscapeString(line.Text))
	}
}

func (r Rect) attributes() string {
	return fmt.Sprintf(`x="%s" y="%s" width="%s" height="%s"`, number(r.X), number(r.Y), number(r.W), number(r.H))
}

func coordinates(points ...ai.Vec2) string {
	pairs := make([]string, len(points))
	for i, p := range points {
		pairs[i] = number(p.X) + "," + number(p.Y)
	}
	return strings.Join(pairs, " ")
}

// number rounds a little off the half, so that processors that differ in the last bit agree.
func number(x float64) string {
	return strconv.FormatFloat(math.Floor(x*10+0.5001)/10, 'f', -1, 64)
}
