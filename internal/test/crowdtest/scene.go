// Package crowdtest runs crowds, and measures and draws what they do. Tests and benchmarks share it.
package crowdtest

import (
	"fmt"
	"log/slog"
	"math"
	"time"

	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/systems"
	"github.com/ebimiso/ebimiso/world"
)

// Scene is a world of bodies. It panics on a fault.
type Scene struct {
	*systems.Behaviours
	ECS    donburi.World
	Grid   *nav.Grid
	Bodies []*Body

	Frame   time.Duration // a sixtieth of a second unless set
	Physics func()        // moves the bodies in place of Move, if set

	Frames  int
	Overlap float64 // the deepest so far, as a share of the two radii
	InWall  float64 // likewise, as a share of a radius, in steps of a twentieth
}

// Body is an entity of a Scene.
type Body struct {
	*components.MovementData
	Entry *donburi.Entry
	Agent *ai.Instance // nil for one with no behaviour
	Goal  ai.Vec2      // if a layout gave it one
	Ended *ai.Vec2     // where it was when its agent finished
	Track []ai.Vec2    // where it began, and where it was after each frame
}

// New returns an empty scene.
func New(options systems.Options) *Scene {
	s := &Scene{ECS: donburi.NewWorld(), Grid: options.Grid, Frame: time.Second / 60}
	options.OnFault, options.Logger = func(f *ai.Fault) { panic(f) }, slog.New(slog.DiscardHandler)
	s.Behaviours = systems.NewBehaviours(s.ECS, options)
	return s
}

// Add creates a body that runs root once, or one that has no behaviour if root is nil.
func (s *Scene) Add(at ai.Vec2, data components.MovementData, root ai.Node) *Body {
	with := []donburi.IComponentType{transform.Transform, components.Movement}
	if root != nil {
		with = append(with, components.Behaviour)
	}
	b := &Body{Entry: s.ECS.Entry(s.ECS.Create(with...)), Track: []ai.Vec2{at}}
	components.Movement.SetValue(b.Entry, data)
	b.MovementData = components.Movement.Get(b.Entry)
	if b.Put(at); root != nil {
		components.Behaviour.Get(b.Entry).Graph = ai.MustCompile(fmt.Sprint("body", len(s.Bodies)), root)
		var err error
		if b.Agent, err = s.Agent(b.Entry.Entity()); err != nil {
			panic(err)
		}
		b.Agent.SetRunOnce(true)
	}
	s.Bodies = append(s.Bodies, b)
	return b
}

// Entity returns the body's entity.
func (b *Body) Entity() ai.Entity { return ai.Entity(b.Entry.Entity()) }

// At returns where the body is.
func (b *Body) At() ai.Vec2 { return ai.Vec2(transform.GetTransform(b.Entry).LocalPosition) }

// Put sets where the body is.
func (b *Body) Put(at ai.Vec2) { transform.GetTransform(b.Entry).LocalPosition = dmath.Vec2(at) }

// Play runs one frame, and takes its measures.
func (s *Scene) Play() {
	if s.Update(s.Frame); s.Physics != nil {
		s.Physics()
	} else {
		s.Move(s.Frame)
	}
	s.Frames++
	s.World().Reindex()
	for _, b := range s.Bodies {
		at := b.At()
		if b.Ended == nil && b.Agent != nil && b.Agent.Status().Finished() {
			b.Ended = new(b.Track[len(b.Track)-1])
		}
		b.Track = append(b.Track, at)
		for s.Grid != nil && s.InWall < 1 && !s.Grid.Fits(at, b.Radius*max(1-s.InWall-1e-6, 0)) {
			s.InWall += 0.05
		}
		for hit := range s.World().Within(components.Movement, at, 2*b.Radius) {
			if other := world.Get(s.World(), hit.Entity, components.Movement); other != b.MovementData && other.Group == b.Group {
				s.Overlap = max(s.Overlap, 1-hit.Distance/(b.Radius+other.Radius))
			}
		}
	}
}

// Run plays for a time.
func (s *Scene) Run(d time.Duration) {
	for end := s.Now() + d; s.Now() < end; {
		s.Play()
	}
}

// Now is how long the scene has played.
func (s *Scene) Now() time.Duration { return time.Duration(s.Frames) * s.Frame }

// Finish plays until every agent has a result or the time is up, and returns how many have not succeeded.
func (s *Scene) Finish(limit time.Duration) (left int) {
	for end, running := s.Now()+limit, true; running && s.Now() < end; {
		s.Play()
		left, running = 0, false
		for _, b := range s.Bodies {
			if b.Agent != nil && b.Agent.Status() != ai.Success {
				left, running = left+1, running || b.Agent.Status() != ai.Failure
			}
		}
	}
	return left
}

// Reversals is how often in a second the mean body has turned by more than a right angle between
// two frames, at more than a twentieth of its speed in both. An eye sees that as jitter.
func (s *Scene) Reversals() float64 {
	count := 0
	for _, b := range s.Bodies {
		least := b.Speed / 20 * s.Frame.Seconds()
		for i := 2; i < len(b.Track); i++ {
			before, after := b.Track[i-1].Sub(b.Track[i-2]), b.Track[i].Sub(b.Track[i-1])
			if before.Dot(after) < 0 && math.Min(before.Len(), after.Len()) > least {
				count++
			}
		}
	}
	return float64(count) / float64(len(s.Bodies)) / s.Now().Seconds()
}
