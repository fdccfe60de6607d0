package tactics

import (
	"cmp"
	"slices"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/ai/steer"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/world"
)

// drill works out one formation's orders for an update. It holds only storage.
type drill struct {
	followers []follower
	offsets   []ai.Vec2 // of the slots
	slots     []ai.Vec2
	bodies    []ai.Vec2
	matcher   steer.Matcher
}

// follower is a member other than the leader, as it is now.
type follower struct {
	*marcher
	at     ai.Vec2
	radius float64
	view   nav.View

	// For single file: the nearest point of the trail, and the distances to the leader from that and from the follower.
	onTrail      ai.Vec2
	back, behind float64

	stray float64 // how much farther it is from the leader than it should be
}

// These are in spacings.
const (
	inPlace      = 0.25 // a follower that lags less has come to its place
	slowAt       = 0.04 // one that lags more slows the leader
	haltAt       = 2    // and one that lags this much stops it
	lookAhead    = 1.5  // a slot is left this far before a wall
	worthATrade  = 0.5  // what new slots must save in all
	slotsReview  = 500 * time.Millisecond
	formingPace  = 0.5  // of a leader whose followers are near, but out of place
	catchUpPace  = 0.75 // of a leader that no longer waits for someone
	heldUpPace   = 0.25 // a follower that slows the leader to this uses up its patience
	fileCatching = 3    // the share of a gap in single file that is closed in a second
)

func (d *drill) direct(w *world.World, f *formation, dt time.Duration) {
	gap := d.muster(w, f)
	f.track(w, dt, gap)
	d.layOut(f)
	if f.sinceReview += dt; f.reshaped || f.sinceReview >= slotsReview {
		d.assign(f)
	}
	anyInFile := false
	for i := range d.followers {
		one := &d.followers[i]
		slot := d.slots[one.slot]
		one.placed, one.inFile = true, !f.admits(one, slot, d.offsets[one.slot])
		one.order, one.lag = marchOrder{spot: slot, velocity: f.velocity}, one.at.Dist(slot)
		one.stray = one.at.Dist(f.at) - slot.Dist(f.at) - f.spacing
		anyInFile = anyInFile || one.inFile
	}
	if anyInFile {
		d.fallIn(f, gap)
	}
	d.setPace(f, time.Duration(float64(dt)*w.Pace(f.leader)))
}

// muster lists the followers, sets the spacing, and returns the distance between two in single file.
func (d *drill) muster(w *world.World, f *formation) (gap float64) {
	d.followers = d.followers[:0]
	var radius, speed float64
	if body := world.Get(w, f.leader, components.Movement); body != nil {
		radius = body.Radius
	}
	for i := range f.members {
		one := follower{marcher: &f.members[i]}
		one.at, _ = w.Position(one.entity)
		if body := world.Get(w, one.entity, components.Movement); body != nil {
			one.radius, one.view = body.Radius, components.MapOf(w, body.Mover)
			radius, speed = max(radius, body.Radius), max(speed, body.Speed)
		}
		if one.entity != f.leader {
			d.followers = append(d.followers, one)
		} else {
			one.placed, one.inFile, one.order = true, false, marchOrder{spot: one.at}
		}
	}
	gap = cmp.Or(2*radius+max(radius, speed/6), 1)
	f.spacing = cmp.Or(f.givenSpacing, gap)
	return min(gap, f.spacing)
}

// layOut makes a slot for each follower.
func (d *drill) layOut(f *formation) {
	given, rear := f.offsets[:min(len(f.offsets), len(d.followers))], 0.0
	for _, offset := range given {
		rear = min(rear, offset.X)
	}
	d.offsets = f.shape.Slots(append(d.offsets[:0], given...), len(d.followers)-len(given), f.spacing)
	if rest := d.offsets[len(given):]; len(given) > 0 && len(rest) > 0 {
		shift := rear - f.spacing - slices.MaxFunc(rest, func(a, b ai.Vec2) int { return cmp.Compare(a.X, b.X) }).X
		for i := range rest {
			rest[i].X += shift
		}
	}
	d.slots = d.slots[:0]
	for _, offset := range d.offsets {
		slot := f.at.Add(f.forward.Scale(offset.X)).Add(ai.Vec2{X: -f.forward.Y, Y: f.forward.X}.Scale(offset.Y))
		d.slots = append(d.slots, slot)
	}
}

// assign hands out the slots. In a review, all keep theirs unless a trade saves enough.
func (d *drill) assign(f *formation) {
	d.bodies = d.bodies[:0]
	total := 0.0
	for _, one := range d.followers {
		d.bodies = append(d.bodies, one.at)
		if f.reshaped = f.reshaped || uint(one.slot) >= uint(len(d.slots)); !f.reshaped {
			total += one.at.Dist(d.slots[one.slot])
		}
	}
	if f.sinceReview = 0; !f.reshaped && total < worthATrade*f.spacing {
		return
	}
	slotOf := d.matcher.Uncrossed(d.bodies, d.slots)
	for i, slot := range slotOf {
		total -= d.bodies[i].Dist(d.slots[max(slot, 0)])
	}
	if f.reshaped || total > worthATrade*f.spacing {
		for i, slot := range slotOf {
			d.followers[i].slot = max(slot, 0) // one that is nowhere has none
		}
	}
	f.reshaped = false
}

// admits reports whether a follower can keep its slot: that is on open ground beside the
// trail, and on the march it also has room ahead and can be gone to in a straight line.
func (f *formation) admits(one *follower, slot, offset ai.Vec2) bool {
	view := one.view
	if view.IsOpen() {
		return true
	}
	abreast, _ := f.behind(-offset.X)
	if !view.Fits(slot, one.radius) || !view.CanWalk(abreast, slot, 0) || view.CostAt(slot) > view.CostAt(abreast) {
		return false
	}
	return f.isResting() || view.CanWalk(slot, slot.Add(f.forward.Scale(lookAhead*f.spacing)), one.radius) && view.CanWalk(one.at, slot, one.radius/2)
}

// fallIn gives those with no slot places along the trail, in the order that they come. Nobody turns back for one.
func (d *drill) fallIn(f *formation, gap float64) {
	for i := range d.followers {
		one := &d.followers[i]
		one.onTrail, one.back = f.nearest(one.at)
		one.behind = one.back + one.at.Dist(one.onTrail)
	}
	slices.SortStableFunc(d.followers, func(a, b follower) int { return cmp.Compare(a.behind, b.behind) })
	wanted, speed := 0.0, f.velocity.Len()
	for i := range d.followers {
		one := &d.followers[i]
		if one.inFile || !f.isResting() { // on the march, any of the others may yet fall in
			wanted += gap
		}
		if !one.inFile {
			continue
		}
		spot, way := f.behind(min(wanted, one.back-gap))
		one.stray = one.at.Dist(f.at) - wanted
		spot, _ = one.view.NearestOpen(spot, one.radius)
		one.order, one.lag = marchOrder{spot: spot, velocity: way.Scale(speed)}, max(0, one.behind-wanted)
		if one.order.limited = one.view.CanWalk(one.at, one.onTrail, 0); one.order.limited {
			one.order.limit = max(0, speed+fileCatching*(one.behind-wanted))
		} else {
			one.lag = max(one.lag, one.at.Dist(spot)) // a wall is between it and the trail
		}
	}
}

func paceFor(lag float64) float64 { return min(max((haltAt-lag)/(haltAt-slowAt), 0), 1) }

// setPace slows the leader for the follower that lags most, and ends a march once all have come.
func (d *drill) setPace(f *formation, dt time.Duration) {
	f.age, f.pace = min(f.age+dt, f.patience), 1
	gathered := true
	for _, one := range d.followers {
		lag := one.lag / f.spacing
		pace := min(max(paceFor(lag), formingPace), paceFor(min(one.stray/f.spacing, lag)))
		switch {
		case pace < heldUpPace || lag > haltAt || f.arrived && lag > inPlace:
			one.late = min(one.late+dt, f.patience)
		case lag < 2*inPlace && !f.arrived:
			one.late = 0
		}
		if one.late >= f.patience {
			pace = max(pace, catchUpPace)
		} else if lag > inPlace {
			gathered = false
		}
		f.pace = min(f.pace, pace)
	}
	if f.arrived && f.isResting() && gathered {
		f.result = ai.Success
	}
}
