package learn_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/learn"
)

// gridTask is a task on a grid, by the rules that Gymnasium publishes for it. A
// step takes a second. The learner has its default rate and chance of a trial.
type gridTask struct {
	rows     []string // S start, G goal, C cliff, H hole
	slippery bool
	perStep  float64
	atGoal   float64
	maxSteps int
	discount float64
}

var (
	cliffWalking = gridTask{
		rows:    []string{"............", "............", "............", "SCCCCCCCCCCG"},
		perStep: -1, discount: 1,
		maxSteps: 10000, // the task has no limit; this only ends a test that has gone wrong
	}
	frozenLake = gridTask{
		rows:     []string{"S...", ".H.H", "...H", "H..G"},
		slippery: true, atGoal: 1, maxSteps: 100, discount: 0.99,
	}
	frozen = ai.NewKey[bool]("frozen")
)

// gridRun is one agent at a task.
type gridRun struct {
	gridTask
	cells   string
	at      int
	earned  float64
	timeUp  bool
	slips   *rand.Rand // the task's own chance, apart from the agent's
	learner *ai.Instance
}

func (task gridTask) begin(t *testing.T, seed uint64) *gridRun {
	r := &gridRun{gridTask: task, cells: strings.Join(task.rows, ""), slips: rand.New(rand.NewPCG(seed, 1))}
	var moves []learn.Alternative
	for way, name := range []string{"left", "down", "right", "up"} {
		moves = append(moves, learn.Option(ai.Instant(name, func(c *ai.Context) { learn.Reward(c, r.step(way)) })))
	}
	node := learn.Learner(moves...).
		Observe(learn.Numbered("cell", ai.Measure("Cell", func(*ai.Context) float64 { return float64(r.at) }), len(r.cells))).
		Until(ai.Check("Over", func(*ai.Context) bool { return r.isOver() })).
		Discount(task.discount).FrozenFrom(frozen)
	r.learner = newAgent(t, seed, bt.Priority(bt.When(ai.Check("InTime", func(*ai.Context) bool { return !r.timeUp || r.isOver() }), node)))
	return r
}

func (r *gridRun) isOver() bool { return r.cells[r.at] == 'G' || r.cells[r.at] == 'H' }

func (r *gridRun) step(way int) (reward float64) {
	if r.slippery { // the way that was meant, or either one across it, each a third of the time
		way = (way + 3 + r.slips.IntN(3)) % 4
	}
	width := len(r.rows[0])
	x := max(0, min(r.at%width+[]int{-1, 0, 1, 0}[way], width-1))
	y := max(0, min(r.at/width+[]int{0, 1, 0, -1}[way], len(r.rows)-1))
	switch r.at, reward = y*width+x, r.perStep; r.cells[r.at] {
	case 'C':
		r.at, reward = strings.IndexByte(r.cells, 'S'), -100
	case 'G':
		reward += r.atGoal
	}
	r.earned += reward
	return reward
}

// play returns the mean return of some episodes.
func (r *gridRun) play(episodes int) float64 {
	r.earned = 0
	for range episodes {
		r.at = strings.IndexByte(r.cells, 'S')
		for steps, status := 0, ai.Running; status == ai.Running; steps++ {
			r.timeUp = steps == r.maxSteps
			status = r.learner.Update(time.Second)
		}
	}
	return r.earned / float64(episodes)
}

// returns trains from each of ten seeds, and gives the mean return of each learner once it is frozen.
func (task gridTask) returns(t *testing.T, training, trials int) (returns []float64) {
	for seed := range uint64(10) {
		r := task.begin(t, seed)
		r.play(training)
		frozen.Set(r.learner, true)
		returns = append(returns, r.play(trials))
	}
	t.Log(returns)
	return returns
}

func count(returns []float64, good func(float64) bool) int {
	return len(slices.DeleteFunc(slices.Clone(returns), func(x float64) bool { return !good(x) }))
}

func TestCliffWalkingIsSolvedFromNineSeedsInTen(t *testing.T) {
	returns := cliffWalking.returns(t, 500, 1)
	if count(returns, func(x float64) bool { return x == -13 }) < 9 {
		t.Errorf("the returns are %v, want -13", returns)
	}
}

func TestSlipperyFrozenLakeIsCrossedSevenTimesInTen(t *testing.T) {
	returns := frozenLake.returns(t, 10000, 2000)
	if count(returns, func(x float64) bool { return x >= 0.7 }) < 9 {
		t.Errorf("the rates of success are %v, want 0.7 or more", returns)
	}
}
