package systems_test

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/fuzzy"
	"github.com/ebimiso/ebimiso/ai/learn"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/smartobjects"
	"github.com/ebimiso/ebimiso/tactics"
)

// facts is a list of lines, each of which begins with the entity or layer that it is about.
type facts []string

func (f *facts) add(about, format string, args ...any) {
	*f = append(*f, about+": "+fmt.Sprintf(format, args...)+"\n")
}

func (s *stage) label(e ai.Entity) string {
	if id := s.id(e); id > 0 {
		return fmt.Sprintf("%s %d", s.cast[id-1].file, id)
	}
	return "nobody"
}

// describe lists what the public API tells of the stage's AI.
func (s *stage) describe() (told facts) {
	w := s.Behaviours.World()
	for _, claim := range s.Claims() {
		told.add(s.label(claim.Agent), "claims %s, slot %d, queued %v", s.label(claim.Object), claim.Slot, claim.Queued)
	}
	for _, held := range tactics.Reservations(w) {
		told.add(s.label(held.Agent), "reserves %.0f round %.1f", held.Radius, held.At)
	}
	for _, layer := range tactics.Layers(w) {
		sum := 0.0
		for _, value := range layer.Cells() {
			sum += value
		}
		told.add("layer "+layer.Name(), "adds up to %.1f", sum)
	}
	for _, other := range s.cast {
		if other.team != "" && other.team != "guards" {
			told.add(other.team, "to the guards, %v", tactics.RelationOf(w, "guards", other.team))
		}
	}
	for agent := range s.Agents() {
		told.add(s.label(agent.Entity()), "at %v, %s", agent.Now(), doing(agent))
		s.describeMind(&told, agent)
		s.describeTies(&told, agent.Entity())
		s.describeBody(&told, agent.Entity())
	}
	return slices.Compact(told)
}

func (s *stage) describeMind(told *facts, agent *ai.Instance) {
	who := s.label(agent.Entity())
	for _, key := range agent.Keys() {
		if strings.Contains(key.Name, ".") {
			continue // the library keeps it for itself
		}
		switch value := key.Value.(type) {
		case ai.Entity:
			told.add(who, "$%s is %s", key.Name, s.label(value))
		case ai.SharedCooldown:
			told.add(who, "$%s has %v left", key.Name, value.Left(agent))
		case float64, ai.Vec2, []ai.Vec2:
			told.add(who, "$%s is %.2f", key.Name, value)
		case bool, int, string, time.Duration:
			told.add(who, "$%s is %v", key.Name, value)
		}
	}
	if stats, learns := learn.StatsOf(agent, ""); learns {
		told.add(who, "has made %d choices and %d trials, for %.2f", stats.Choices, stats.Trials, stats.Reward)
		for line := range strings.Lines(string(learn.TableOf(agent, "").Encode())) {
			if strings.HasPrefix(line, `{"bins"`) {
				told.add(who, "has learned %s", strings.TrimRight(line, ",\n"))
			}
		}
	}
	for state, degree := range fuzzy.Degrees(agent) {
		told.add(who, "is %s to the degree %.3f", state, degree)
	}
}

func (s *stage) describeTies(told *facts, e ai.Entity) {
	w, who := s.Behaviours.World(), s.label(e)
	if team := tactics.TeamOf(w, e); team != "" {
		told.add(who, "is one of the %s, with the role %q", team, tactics.RoleOf(w, e))
	}
	if post, marches := tactics.PostOf(w, e); marches {
		told.add(who, "is led by %s, and belongs at %.1f", s.label(post.Leader), post.Place)
	}
	for _, object := range smartobjects.Owned(w, e) {
		told.add(who, "owns %s", s.label(object))
	}
	cells := 0
	for range tactics.Unsearched(w, e) {
		cells++
	}
	if cells > 0 {
		told.add(who, "has %d cells left to search", cells)
	}
}

func (s *stage) describeBody(told *facts, e ai.Entity) {
	entry, who := s.Entry(e), s.label(e)
	if !entry.HasComponent(components.Movement) {
		return
	}
	body := components.Movement.Get(entry)
	told.add(who, "moves as %q, intent %.1f, heading %.2f, crossing %v, rest %.3f",
		body.Mover, body.Intent, body.Heading, body.Crossing, components.Needs.Get(entry).Level("rest"))
	for memory := range components.Senses.Get(entry).Sightings() {
		told.add(who, "recalls %s at %.1f from %v ago", s.label(memory.Entity), memory.At, memory.Age)
	}
}

// doing gives an agent's status, and the path of each running node that has none running below it.
func doing(agent *ai.Instance) string {
	var paths []string
	agent.Walk(func(e ai.Element, c *ai.Context) bool {
		if e.Status(c) != ai.Running {
			return false
		}
		paths = append(slices.DeleteFunc(paths, func(above string) bool { return strings.HasPrefix(e.Path(), above+"/") }), e.Path())
		return true
	})
	return fmt.Sprint(agent.Status(), " ", paths)
}

// playOn tells what each agent does next, in order. It leaves out ticks and
// places, which may change when a release improves how bodies move.
func (s *stage) playOn(ticks int) map[string]facts {
	stories := map[string]facts{}
	for range ticks {
		s.Run(1)
		for agent := range s.Agents() {
			who := s.label(agent.Entity())
			story := stories[who]
			story.add(who, "%s", doing(agent))
			stories[who] = slices.Compact(story)
		}
	}
	return stories
}
