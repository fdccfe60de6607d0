package inspector

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/systems"
)

const step = 100 * time.Millisecond

// user plays a game with an open overlay. It reads the picture as a list of texts, so it needs no window.
type user struct {
	*Inspector
	t             testing.TB
	world         donburi.World
	names         map[donburi.Entity]string
	width, height float64
	afterTick     func()
}

func newUser(t testing.TB, options systems.Options) *user {
	u := &user{t: t, world: donburi.NewWorld(), names: map[donburi.Entity]string{}, width: 1280, height: 720, afterTick: func() {}}
	u.Inspector = New(systems.NewBehaviours(u.world, options), Options{Name: func(e donburi.Entity) string { return u.names[e] }, Library: options.Library})
	u.SetOpen(true)
	return u
}

func (u *user) place(name string, at ai.Vec2, with ...donburi.IComponentType) donburi.Entity {
	e := u.world.Create(append(with, transform.Transform)...)
	transform.Transform.Get(u.world.Entry(e)).LocalPosition, u.names[e] = math.NewVec2(at.X, at.Y), name
	return e
}

func (u *user) spawn(name string, at ai.Vec2, g *ai.Graph, with ...donburi.IComponentType) donburi.Entity {
	e := u.place(name, at, append(with, components.Behaviour)...)
	if err := u.brains.Swap(e, g); err != nil {
		u.t.Fatal(err)
	}
	return e
}

// watch spawns Ada, and picks her.
func (u *user) watch(root ai.Node) donburi.Entity {
	e := u.spawn("Ada", ai.Vec2{X: 100, Y: 100}, ai.MustCompile("g", root))
	if err := u.Pick(e); err != nil {
		u.t.Fatal(err)
	}
	return e
}

func (u *user) frame(i input) {
	if u.update(i) {
		u.brains.Update(step)
		u.afterTick()
	}
	u.layOut(u.width, u.height)
}

func (u *user) wait(frames int) {
	for range frames {
		u.frame(input{})
	}
}

func (u *user) key(k ebiten.Key) { u.frame(input{keys: []ebiten.Key{k}}) }

func (u *user) enter(text string) {
	u.frame(input{typed: []rune(text)})
	u.key(ebiten.KeyEnter)
}

func (u *user) spot(name string) spot {
	u.t.Helper()
	i := slices.IndexFunc(u.canvas.spots, func(s spot) bool { return s.name == name })
	if i < 0 {
		u.t.Fatalf("there is no %q to click in:\n%s", name, u.reads())
	}
	return u.canvas.spots[i]
}

func (u *user) click(name string) {
	u.t.Helper()
	area := u.spot(name).area
	u.frame(input{clicked: true, pointer: ai.Vec2{X: area.X + area.W/2, Y: area.Y + area.H/2}.Scale(u.canvas.scale)})
}

func (u *user) texts() []shape {
	return slices.DeleteFunc(slices.Clone(u.canvas.shapes), func(s shape) bool { return s.text == "" })
}

// reads returns every text in the picture, joined so that a wrapped sentence is whole again.
func (u *user) reads() string {
	var out strings.Builder
	for _, s := range u.texts() {
		out.WriteString(s.text + " ")
	}
	return out.String()
}

func (u *user) sees(texts ...string) {
	u.t.Helper()
	for _, text := range texts {
		if !strings.Contains(u.reads(), text) {
			u.t.Errorf("%q does not show in:\n%s", text, u.reads())
		}
	}
}

func (u *user) misses(text string) {
	u.t.Helper()
	if strings.Contains(u.reads(), text) {
		u.t.Errorf("%q shows in:\n%s", text, u.reads())
	}
}

func busy(name string) ai.Node { return ai.Do(name, func(*ai.Context) ai.Status { return ai.Running }) }

// from is true from a tick on.
func from(name string, tick time.Duration) ai.Perception {
	return ai.Check(name, func(c *ai.Context) bool { return c.Now() >= tick*step })
}
