package inspector

import (
	"math"
	"runtime"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/ebimiso/ebimiso/ai"
)

// input is what the user did in one Update.
type input struct {
	toggle        bool
	pointer       ai.Vec2 // in the screen's pixels
	clicked, held bool
	wheel         float64      // in notches
	keys          []ebiten.Key // pressed, or repeating; see withCharacterKeys for comma, period and slash
	displaced     bool         // one of those three was typed with a key that the game may use
	shift         bool
	typed         []rune
}

// A held key repeats after repeatDelay ticks, and then every repeatInterval.
const repeatDelay, repeatInterval = 20, 3

var repeating = []ebiten.Key{ebiten.KeyArrowUp, ebiten.KeyArrowDown, ebiten.KeyBackspace}

// pixelsPerNotch is about how far a browser says that the wheel turned, for each notch.
const pixelsPerNotch = 100

func poll(toggle func() bool) input {
	x, y := ebiten.CursorPosition()
	i := input{
		pointer: ai.Vec2{X: float64(x), Y: float64(y)},
		clicked: inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft),
		held:    ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft),
		keys:    inpututil.AppendJustPressedKeys(nil),
		shift:   ebiten.IsKeyPressed(ebiten.KeyShift),
		typed:   ebiten.AppendInputChars(nil),
	}
	if _, i.wheel = ebiten.Wheel(); runtime.GOOS == "js" {
		i.wheel /= pixelsPerNotch
	}
	i = withCharacterKeys(i)
	for _, key := range repeating {
		if ticks := inpututil.KeyPressDuration(key); ticks > repeatDelay && ticks%repeatInterval == 0 {
			i.keys = append(i.keys, key)
		}
	}
	if toggle != nil {
		i.toggle = toggle()
	} else {
		i.toggle = slices.Contains(i.keys, ebiten.KeyTab) && !ebiten.IsKeyPressed(ebiten.KeyAlt)
	}
	return i
}

func (in *Inspector) handle(i input) {
	in.hasMouse, in.hasKeys = false, in.open && (in.prompt.typing || i.displaced)
	if i.toggle {
		in.SetOpen(!in.open)
		return
	}
	if slices.Contains(i.keys, ebiten.KeyF8) && (in.open || in.paused) {
		in.SetPaused(!in.paused)
	}
	if !in.open {
		return
	}
	if slices.Contains(i.keys, ebiten.KeyF4) {
		in.costs.shown = !in.costs.shown
	}
	if slices.Contains(i.keys, ebiten.KeyF3) {
		in.layers.on = in.layers.on.next()
	}
	if in.prompt.typing {
		in.typeInto(i)
	} else {
		in.press(i)
	}
	in.point(i)
}

// point acts on the spots of the picture that was last drawn, which is what the user saw.
func (in *Inspector) point(i input) {
	pointer := i.pointer.Scale(1 / in.canvas.scale)
	moved := pointer != in.canvas.pointer
	in.canvas.pointer = pointer
	covered := in.canvas.find(func(*spot) bool { return true }) != nil
	in.hasMouse = covered || in.dragging != nil
	if in.dragging != nil {
		if moved {
			in.dragging(pointer)
		}
		if !i.held {
			in.dragging = nil
		}
		return
	}
	if s := in.canvas.find(func(s *spot) bool { return s.scroll != nil }); s != nil && i.wheel != 0 {
		s.scroll(-int(math.Copysign(math.Ceil(min(math.Abs(i.wheel), 10)*2), i.wheel)))
	}
	if covered {
		in.hovered = nil
	} else if moved || i.clicked {
		in.hovered = in.agentAt(i.pointer)
	}
	if !i.clicked {
		return
	}
	// The press stays the overlay's until it is let go.
	drag := func(ai.Vec2) {}
	switch s := in.canvas.find(func(s *spot) bool { return s.click != nil || s.drag != nil }); {
	case s != nil && s.drag != nil:
		drag = s.drag
		drag(pointer)
	case s != nil:
		s.click()
	case in.hovered != nil:
		in.pick(in.hovered)
	case !covered:
		in.prompt.typing = false
		return
	}
	if in.hasMouse = true; i.held {
		in.dragging = drag
	}
}

// press takes only keys that games seldom use, unless the game is paused.
func (in *Inspector) press(i input) {
	stride := 1
	if i.shift {
		stride = 10
	}
	for _, key := range i.keys {
		switch {
		case key == ebiten.KeyComma:
			in.Scrub(in.Shown() - stride)
		case key == ebiten.KeyPeriod && in.Shown()+stride <= in.latest:
			in.Scrub(in.Shown() + stride)
		case key == ebiten.KeyPeriod:
			in.Step()
		case key == ebiten.KeySlash:
			in.ask(askAgent)
		case in.paused:
			in.navigate(key)
		}
	}
}

// navigate moves through the outline as it was last drawn.
func (in *Inspector) navigate(key ebiten.Key) {
	rows := slices.DeleteFunc(slices.Clone(in.rows), func(r row) bool { return r.note != "" })
	at := slices.IndexFunc(rows, func(r row) bool { return r.node.Path == in.selected })
	switch {
	case len(rows) == 0:
	case key == ebiten.KeyArrowDown:
		in.selected, in.revealing = rows[min(at+1, len(rows)-1)].node.Path, true
	case key == ebiten.KeyArrowUp:
		in.selected, in.revealing = rows[max(at-1, 0)].node.Path, true
	case at >= 0 && (key == ebiten.KeyArrowLeft || key == ebiten.KeyArrowRight):
		in.fold(in.selected, key == ebiten.KeyArrowRight)
	}
}
