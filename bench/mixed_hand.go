package bench

import (
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"
)

func (j *jobData) stop() {
	if j.running != noTask {
		j.running = noTask
		j.stops++
	}
}

// perform gives a task its tick, in place of any other, and reports whether that finished it.
func (j *jobData) perform(t task) (done bool) {
	if j.running != t {
		j.stop()
		j.running, j.ticks = t, 0
		j.starts++
	}
	j.ticks++
	if j.toil(t, int(j.ticks)); j.ticks < taskTicks {
		return false
	}
	j.stop()
	return true
}

// performBoth is a sequence of two tasks.
func (j *jobData) performBoth(first, second task) {
	if j.running == second || j.perform(first) {
		j.perform(second)
	}
}

func mixedByHand(agents int) Run {
	world, run := mixedWorld(agents)
	query := donburi.NewQuery(filter.Contains(bodyComponent, sightComponent, jobComponent))
	think := func(entry *donburi.Entry) {
		body, sight, job := bodyComponent.Get(entry), sightComponent.Get(entry), jobComponent.Get(entry)
		switch job.agentType {
		case guardType:
			switch {
			case body.is(hurt):
				job.performBoth(flee, rest)
			case sight.is(seesEnemy) && sight.is(inRange):
				job.perform(attack)
			case sight.is(seesEnemy):
				job.perform(chase)
			default:
				job.performBoth(walk, look)
			}
		case villagerType:
			switch {
			case sight.is(seesEnemy):
				job.perform(flee)
			case sight.is(heard):
				job.perform(look)
			case body.is(tired):
				job.perform(rest)
			default:
				job.performBoth(walk, work)
			}
		case traderType:
			switch {
			case job.running == walk || job.running == work || job.running == noTask && body.is(unloaded):
				job.performBoth(walk, work)
			case job.running != flee && !sight.is(seesEnemy):
				job.perform(look)
			default:
				job.perform(flee)
			}
		case wolfType:
			switch done := job.perform(job.state); {
			case job.state != rest && body.is(hurt):
				job.moveTo(rest)
			case job.state == walk && sight.is(seesEnemy):
				job.moveTo(chase)
			case done:
				job.moveTo(walk)
			}
		}
	}
	run.Tick = func() { query.Each(world, think) }
	return run
}

func (j *jobData) moveTo(state task) {
	j.stop()
	j.state = state
}
