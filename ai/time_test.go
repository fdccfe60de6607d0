package ai_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/fsm"
	"github.com/ebimiso/ebimiso/ai/utility"
)

// timedNodes each succeed once d has passed since their first tick, each by another kind's timer.
func timedNodes(d time.Duration) map[string]ai.Node {
	finish := fsm.Finish(ai.Success)
	return map[string]ai.Node{
		"wait":    bt.Wait(d),
		"delay":   bt.Delay(d, bt.Succeed()),
		"timeout": bt.Invert(bt.Timeout(d, bt.Idle())),
		"after":   bt.During(ai.After(d), bt.Succeed()),
		"linger":  bt.During(ai.Not(ai.Linger(ai.Not(ai.After(time.Nanosecond)), d)), bt.Succeed()),
		"hold":    fsm.Machine(fsm.State("a", nil, finish.When(ai.After(0*tick)).Hold(d))),
		"commit":  utility.System(utility.Option(untilStarted(), bt.Idle()).Commit(d), utility.Exit(ai.Number(0.5), ai.Success)),
		"every":   utility.System(utility.Option(untilStarted(), bt.Idle()), utility.Exit(ai.Number(0.5), ai.Success)).Every(d),
	}
}

// untilStarted is 1 in an agent's first tick, and 0 after.
func untilStarted() ai.Factor {
	return ai.Measure("UntilStarted", func(c *ai.Context) float64 { return map[bool]float64{true: 1}[c.Now() == c.Delta()] })
}

// updatesUntilSuccess counts the updates after which the agent has not succeeded.
func updatesUntilSuccess(rt *ai.Runtime, agent *ai.Instance) (count int) {
	for rt.Update(sixtieth); agent.Status() != ai.Success && count < 10_000; rt.Update(sixtieth) {
		count++
	}
	return count
}

func TestASecondIsSixtyTicks(t *testing.T) {
	for name, node := range timedNodes(time.Second) {
		for scale, want := range map[float64]int{1: 60, 2: 30, 0.5: 120, 0: 10_000} {
			b := newBench(t)
			agent := b.spawn(node)
			agent.SetTimeScale(scale)
			assertEqual(t, fmt.Sprint(name, " at a scale of ", scale), updatesUntilSuccess(b.rt, agent), want)
		}
	}
}

func TestAnAgentResumesWithTheSameTimeLeft(t *testing.T) {
	idle := ai.MustCompile("idle", bt.Idle())
	for how, orders := range map[string][2]func(*ai.Instance){
		"paused":      {(*ai.Instance).Pause, (*ai.Instance).Unpause},
		"pushed over": {func(in *ai.Instance) { in.Push(idle) }, (*ai.Instance).Pop},
	} {
		for name, node := range timedNodes(time.Second) {
			b := newBench(t)
			updates, othersUpdates := 0, 0
			agent := b.spawn(bt.Parallel(node, onEachTick(func(*ai.Context) { updates++ })).Successes(1))
			b.spawn(onEachTick(func(*ai.Context) { othersUpdates++ }))
			for i := range 1020 {
				if i == 20 {
					orders[0](agent)
				}
				b.rt.Update(sixtieth)
			}
			orders[1](agent)
			assertEqual(t, name+" "+how+": the updates of each agent", [...]int{updates, othersUpdates}, [...]int{20, 1020})
			assertEqual(t, name+" "+how+": ticks left", updatesUntilSuccess(b.rt, agent), 40)
		}
	}
}

func TestStaggeredTimersSurviveAPauseOfTheWorld(t *testing.T) {
	b := newBench(t)
	for range 3 {
		b.spawn(bt.Wait(5 * tick))
		b.skip(1)
	}
	for agent := range b.rt.Agents() {
		agent.Pause()
	}
	b.skip(77)
	for agent := range b.rt.Agents() {
		agent.Unpause()
	}
	var finished []string
	for frame := range 5 {
		b.skip(1)
		for agent := range b.rt.Agents() {
			if agent.Status() == ai.Success {
				finished = append(finished, fmt.Sprint(agent.Serial(), "@", frame))
			}
		}
	}
	assertEqual(t, "finished", fmt.Sprint(finished), "[1@2 2@3 3@4]")
}

func TestTheNextWaitUsesAKeysNewValue(t *testing.T) {
	patience := ai.NewKey[time.Duration]("patience").WithDefault(10 * sixtieth)
	for _, node := range []ai.Node{bt.Wait(patience), bt.Delay(patience, bt.Succeed()), bt.Invert(bt.Timeout(patience, bt.Idle()))} {
		b := newBench(t)
		agent := b.spawn(node)
		b.rt.Update(sixtieth)
		patience.Set(agent, 3*sixtieth)
		assertEqual(t, "the rest of the wait under way", updatesUntilSuccess(b.rt, agent), 9)
		assertEqual(t, "the next wait", updatesUntilSuccess(b.rt, agent), 3)
	}
}

func TestThinkingLessOftenKeepsDurations(t *testing.T) {
	const every, length = 100 * time.Millisecond, 1030 * time.Millisecond
	nodes := timedNodes(length)
	for _, name := range []string{"wait", "delay", "timeout", "after", "hold", "commit", "cooldown"} {
		var times []time.Duration
		note := ai.Instant("Note", func(c *ai.Context) { times = append(times, c.Now()) })
		root := bt.Cooldown(length, note)
		if name != "cooldown" {
			root = bt.Sequence(note, nodes[name], note)
		}
		b := newBench(t)
		b.spawn(root).SetSchedule(ai.Schedule{Every: every})
		for range 120 {
			b.rt.Update(sixtieth)
		}
		if took := times[1] - times[0]; took < length || took > length+every {
			t.Errorf("%s of %v took %v", name, length, took)
		}
	}
}
