package village

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/game/internal/ui"
	"github.com/ebimiso/ebimiso/game/internal/village/life"
)

// tool is what a click on the map does.
type tool int

const (
	looking tool = iota
	dropping
	removing
	placing // has no button: the palette chooses it
)

// controls turns keys and the mouse into input.
type controls struct {
	tool    tool
	kind    string  // to place
	row     int     // the palette's first, when it has too many to show
	pointer ai.Vec2 // on the screen
}

func (c *controls) read(v *life.Village) life.Input {
	c.pointer = ui.Pointer()
	in := life.Input{At: c.pointer.Sub(mapOrigin)}
	for i, speed := range life.Speeds {
		if ui.Pressed(ebiten.Key1+ebiten.Key(i)) || c.clicked(speedBox(i)) {
			in.Speed = speed
		}
	}
	if ui.Pressed(ebiten.KeyN) {
		in.Select = nextVillager(v)
	}
	c.chooseTool(v)
	if !mapBox.Contains(c.pointer) {
		if ui.Pressed(ebiten.KeyW) {
			c.tool = dropping
		}
		return in
	}
	in.Wolf = ui.Pressed(ebiten.KeyW)
	rightClicked := ui.RightClicked()
	switch {
	case rightClicked && c.tool != looking:
		c.tool = looking
	case rightClicked || ui.Clicked() && c.tool == removing:
		in.Remove = idOf(v.Pick(in.At, life.Wolf, life.Thing))
	case !ui.Clicked():
	case c.tool == looking:
		in.Select = idOf(c.hovered(v))
	case c.tool == dropping:
		in.Wolf, c.tool = true, looking
	case c.tool == placing:
		in.Place = c.kind
		if _, objection := v.Site(c.kind, in.At); objection == "" && !ui.Held(ebiten.KeyShift) {
			c.tool = looking
		}
	}
	return in
}

func (c *controls) clicked(r ui.Rect) bool { return ui.Clicked() && r.Contains(c.pointer) }

func (c *controls) chooseTool(v *life.Village) {
	for t := range placing {
		if c.clicked(toolBoxes[t]) {
			c.tool = t
		}
	}
	if wheel := ui.Wheel(); wheel != 0 && paletteBox.Contains(c.pointer) {
		c.row -= int(math.Copysign(1, wheel))
	}
	c.row = max(0, min(c.row, (len(v.Kinds())-1)/paletteColumns+1-paletteRows))
	if kind, ok := c.hoveredKind(v); ok && ui.Clicked() {
		c.tool, c.kind = placing, kind.ID
	}
}

// shownKinds returns those that the palette has room for.
func (c *controls) shownKinds(v *life.Village) []life.Kind {
	kinds := v.Kinds()
	kinds = kinds[min(len(kinds), c.row*paletteColumns):]
	return kinds[:min(len(kinds), paletteColumns*paletteRows)]
}

func (c *controls) hoveredKind(v *life.Village) (life.Kind, bool) {
	for i, kind := range c.shownKinds(v) {
		if paletteCellBox(i).Contains(c.pointer) {
			return kind, true
		}
	}
	return life.Kind{}, false
}

// hovered returns the member that a click would pick or remove, or nil.
func (c *controls) hovered(v *life.Village) *donburi.Entry {
	switch at := c.pointer.Sub(mapOrigin); {
	case !mapBox.Contains(c.pointer):
	case c.tool == looking:
		return v.Pick(at, life.Wolf, life.Person, life.Thing)
	case c.tool == removing:
		return v.Pick(at, life.Wolf, life.Thing)
	}
	return nil
}

func idOf(e *donburi.Entry) uint64 {
	if e == nil {
		return 0
	}
	return life.Body.Get(e).ID
}

func nextVillager(v *life.Village) uint64 {
	villagers := v.All(life.Person)
	for _, e := range villagers {
		if idOf(e) > v.Selected {
			return idOf(e)
		}
	}
	return idOf(villagers[0])
}

func (c *controls) hints() []ui.Hint {
	switch c.tool {
	case placing:
		return []ui.Hint{{Keys: "Click", Does: "place it", Lit: true}, {Keys: "Shift", Does: "place several"}, {Keys: "Esc/Right click", Does: "cancel"}}
	case dropping:
		return []ui.Hint{{Keys: "Click", Does: "drop the wolf", Lit: true}, {Keys: "Esc/Right click", Does: "cancel"}}
	case removing:
		return []ui.Hint{{Keys: "Click", Does: "remove an object or a wolf", Lit: true}, {Keys: "Esc/Right click", Does: "done"}}
	}
	return []ui.Hint{{Keys: "Click/N", Does: "look"}, {Keys: "Right click", Does: "remove"}, {Keys: "W", Does: "wolf"}, {Keys: "1-4", Does: "speed"}}
}
