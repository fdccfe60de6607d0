package gym

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
)

// Serve gives up when this many ticks, or this many new games, pass with no step.
const (
	maxIdleTicks = 100_000
	maxIdleGames = 100
)

// policyRun names one agent's run of one policy node, which is an episode.
type policyRun struct {
	agent   *ai.Instance
	network *standIn
}

// A seat is one place in the lists of the protocol. It has one episode after another.
type seat struct {
	run    policyRun // zero while the seat is free
	asking bool      // the agent waits for an action
	acted  bool      // the episode has had an action
	ending bool      // the episode has ended in this tick
	action []float32
	report report // for the next step
}

// A session is one call of Serve.
type session struct {
	options Options
	space   space
	link    *link
	seats   []seat
	taken   map[policyRun]*seat
	asking  int // how many seats are

	seed    uint64     // of the next game
	seeds   *rand.Rand // gives those of the games after a reset's own
	playing bool       // false once the game is to be replaced
	ended   bool       // an episode has ended in this tick
	steps   int        // in this game
	err     error      // ends the session; io.EOF when the input has been closed

	idleTicks, idleGames int // since the last step
}

func newSession(options Options, space space, link *link) *session {
	return &session{options: options, space: space, link: link, seats: make([]seat, options.Agents), taken: map[policyRun]*seat{}}
}

func (s *session) run(start func(seed uint64) (Tick, error)) error {
	if s.err = s.link.send(greeting{protocolVersion, len(s.seats), s.space}); s.err == nil {
		s.obey()
	}
	for s.err == nil {
		if s.idleGames++; s.idleGames > maxIdleGames {
			return fmt.Errorf("%d games in a row ended before the first decision; check that the game is not over, and the policy's until does not hold, at the start", maxIdleGames)
		}
		tick, err := start(s.seed)
		if err != nil {
			return err
		}
		s.seed, s.steps, s.playing = s.seeds.Uint64(), 0, true
		for s.playing {
			s.afterTick(tick())
		}
	}
	if errors.Is(s.err, io.EOF) {
		return nil
	}
	return s.err
}

func (s *session) afterTick(over bool) {
	switch s.idleTicks++; {
	case !s.playing:
	case over, s.ended && !s.options.KeepPlaying:
		s.stopAgents(over)
	case s.asking == len(s.seats):
		s.step()
	case s.idleTicks >= maxIdleTicks:
		s.fail(fmt.Errorf("after %d ticks, only %d of %d agents have a decision to make; check that they reach the policy, and that Agents in the gym.Options is right", maxIdleTicks, s.asking, len(s.seats)))
	}
	if s.ended {
		s.ended = false
		for i := range s.seats {
			s.seats[i].ending = false
		}
	}
}

func (s *session) fail(err error) { s.err, s.playing = err, false }

// ask notes that an agent has a decision to make. A new one takes the first free seat.
func (s *session) ask(run policyRun, inputs []float32) {
	place := s.taken[run]
	if place == nil {
		free := slices.IndexFunc(s.seats, func(other seat) bool { return other.run.agent == nil })
		if free < 0 {
			s.fail(fmt.Errorf("%d agents run the policy at once, but Agents in the gym.Options is %d; raise it", len(s.seats)+1, len(s.seats)))
			return
		}
		place = &s.seats[free]
		place.run, s.taken[run] = run, place
	}
	if !place.asking {
		place.asking = true
		s.asking++
	}
	place.report.Observation = append(place.report.Observation[:0], inputs...)
}

// endEpisode frees a seat. An episode that has had no action is not reported.
func (s *session) endEpisode(place *seat, terminated bool) {
	if place.acted {
		place.report.Terminated, place.report.Truncated = terminated, !terminated
		place.report.FinalObservation = slices.Clone(place.report.Observation)
		place.ending = true
	}
	if place.asking {
		s.asking--
	}
	delete(s.taken, place.run)
	place.run, place.asking, place.acted, s.ended = policyRun{}, false, false, true
}

// stopAgents ends the game between two ticks. Stopping an agent makes its policy hand over the last rewards.
func (s *session) stopAgents(over bool) {
	for i := range s.seats {
		if agent := s.seats[i].run.agent; agent != nil {
			agent.Stop()
		}
	}
	s.endGame()
	for i := range s.seats {
		if place := &s.seats[i]; over && place.ending {
			place.report.Terminated, place.report.Truncated = true, false
		}
	}
}

// endGame truncates the episodes that are under way.
func (s *session) endGame() {
	for i := range s.seats {
		if place := &s.seats[i]; place.run.agent != nil {
			s.endEpisode(place, false)
		}
	}
	s.playing = false
}

// step is called when every seat is asking. It sends their reports, and waits for the answer.
func (s *session) step() {
	if s.options.MaxSteps > 0 && s.steps >= s.options.MaxSteps {
		s.endGame()
		return
	}
	message := state{make([]report, len(s.seats))}
	for i := range s.seats {
		sent := &s.seats[i].report
		message.Agents[i], *sent = *sent, report{Observation: sent.Observation}
	}
	if err := s.link.send(message); err != nil {
		s.fail(err)
		return
	}
	s.obey()
}

// obey waits for the next request, and carries it out.
func (s *session) obey() {
	s.idleTicks, s.idleGames = 0, 0
	r, err := s.link.receive()
	switch {
	case err != nil:
		s.fail(err)
	case r.Reset != nil:
		clear(s.seats)
		clear(s.taken)
		s.seed, s.seeds = *r.Reset, rand.New(rand.NewPCG(*r.Reset, 0))
		s.asking, s.playing = 0, false
	case s.seeds == nil:
		s.fail(errors.New(`the first message has actions; send {"reset": seed} first`))
	default:
		if err := s.space.check(r.Actions, len(s.seats)); err != nil {
			s.fail(err)
			return
		}
		for i, action := range r.Actions {
			place := &s.seats[i]
			place.action, place.asking, place.acted, place.ending = action, false, true, false
		}
		s.asking = 0
		s.steps++
	}
}
