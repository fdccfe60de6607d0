package world

import (
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/internal/meter"
)

// Profile is where the AI's time went in the last 60 frames. A frame is from one Update to the next.
type Profile struct {
	Frame   ai.Cost   // all the stages together
	Stages  []ai.Cost // in their order. Sense includes following the ECS, and Think the agents' ticks.
	Modules []ai.Cost // by name, the costliest first, as are the next two
	Graphs  []ai.Cost // see ai.Runtime.Costs
	Nodes   []ai.Cost // leaves, and other nodes without the time of their children
}

type stage int

const (
	senseStage stage = iota
	thinkStage
	planStage
	steerStage
	moveStage
)

var stageNames = [...]string{"Sense", "Think", "Plan", "Steer", "Move"}

// meters is what a driver keeps while it is profiling.
type meters struct {
	frame, stages, modules meter.Meter
	begun                  bool
}

// SetProfiling starts or stops the timing for [Driver.Profile]. It costs nothing while it is off.
func (d *Driver) SetProfiling(on bool) {
	if d.Runtime().SetProfiling(on); !on {
		d.meters = nil
	} else if d.meters == nil {
		d.meters = new(meters)
	}
}

// Profile returns the timings, or false if profiling is off. The figures are updated
// every 60 frames, and in every frame until the first 60 have passed.
func (d *Driver) Profile() (p Profile, ok bool) {
	if d.meters == nil {
		return p, false
	}
	costs := func(list []meter.Cost) (converted []ai.Cost) {
		for _, cost := range list {
			converted = append(converted, ai.Cost(cost))
		}
		return converted
	}
	for _, p.Frame = range costs(d.meters.frame.Costs()) {
		p.Frame.Calls = 1
	}
	p.Stages, p.Modules = costs(d.meters.stages.Costs()), costs(meter.Costliest(d.meters.modules.Costs()))
	p.Graphs, p.Nodes = d.Runtime().Costs()
	return p, true
}

func (m *meters) beginFrame() {
	if m == nil {
		return
	}
	if m.begun {
		m.frame.EndFrame()
		m.stages.EndFrame()
		m.modules.EndFrame()
	}
	m.begun = true
}

// start reads the clock, if it is profiling.
func (m *meters) start() time.Duration {
	if m == nil {
		return 0
	}
	return meter.Now()
}

// charge books the time since began to a stage, and to a module unless that is nil.
func (m *meters) charge(began time.Duration, s stage, module any) {
	if m == nil || !m.begun {
		return
	}
	d := meter.Now() - began
	m.frame.Account("Frame").Add(d, 0)
	if m.stages.Account(stageNames[s]).Add(d, 1); module != nil {
		m.modules.Account(module.(Module).Name()).Add(d, 1)
	}
}
