package components

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/ai/steer"
	"github.com/ebimiso/ebimiso/world"
)

// solids hands a world's solid bodies to a crowd, for one stage. It keeps nothing but storage.
type solids struct {
	list  []solid
	crowd steer.Crowd
	parties
}

type solid struct {
	entity ai.Entity
	order  uint64
	body   *MovementData
	at     ai.Vec2
	party  int // its index in parties, or 0
}

func (s *solids) reset() { s.list = s.list[:0] }

// add reports false for a body that has no place or no size, or that is crossing a link.
func (s *solids) add(w *world.World, e ai.Entity, body *MovementData) bool {
	at, placed := w.Position(e)
	if placed = placed && !body.Crossing && body.Radius > 0 && at.Dot(at)+body.Radius < math.Inf(1); placed {
		s.list = append(s.list, solid{e, w.Order(e), body, at, 0})
	}
	return placed
}

// muster puts the bodies in an order that a load keeps, and makes room for them in the crowd.
func (s *solids) muster(w *world.World) {
	slices.SortFunc(s.list, func(a, b solid) int { return cmp.Compare(a.order, b.order) })
	s.crowd.Bodies, s.crowd.Maps = slices.Grow(s.crowd.Bodies[:0], len(s.list))[:len(s.list)], s.crowd.Maps[:0]
	source := stock[*pathsModule](w).source
	for _, one := range s.list {
		s.crowd.Maps = append(s.crowd.Maps, nav.ViewOf(source, one.body.Mover))
	}
}

func (s *solids) steer(w *world.World, dt time.Duration) {
	if len(s.list) == 0 {
		return
	}
	s.muster(w)
	for i, one := range s.list {
		describe(w, &s.crowd.Bodies[i], one.entity, one.body, one.at)
	}
	s.formParties()
	s.crowd.Steer(dt)
	for i, one := range s.list {
		takeSteered(w, one.entity, one.body, &s.crowd.Bodies[i], dt)
		one.body.course.fixed = s.crowd.Bodies[i].Fixed
	}
	s.gather()
}

func (s *solids) move(w *world.World, dt time.Duration) {
	if len(s.list) == 0 || dt <= 0 {
		return
	}
	s.muster(w)
	for i, one := range s.list {
		b, body := &s.crowd.Bodies[i], one.body
		b.At, b.Radius, b.Group, b.Avoids = one.at, body.Radius, body.Group, body.Avoids
		b.Steered = finiteOrZero(body.Intent.Scale(w.Pace(one.entity)))
	}
	s.crowd.Move(dt)
	for i, one := range s.list {
		b := &s.crowd.Bodies[i]
		if one.body.Velocity = b.Velocity; b.At != one.at {
			w.SetPosition(one.entity, b.At)
		}
		// A bump takes speed away.
		if kept := &one.body.course.Steered; kept.Dot(b.Velocity) < 0.99*b.Steered.Dot(*kept) {
			*kept = kept.Scale(max(b.Steered.Dot(b.Velocity), 0) / b.Steered.Dot(b.Steered))
		}
	}
}
