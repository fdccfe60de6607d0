package ai

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Step is an action that something in the world, such as a smart object, offers to
// planners.
type Step struct {
	Name     string
	By       Entity // what offers it; never zero
	Requires []Requirement
	Effects  []Effect
	Cost     float64

	// Walks says that the agent walks to the step's place, and stays there. Offset is the
	// vector from the agent to that place, in units of cost, and Cost includes its
	// length. Within a plan, the planner replaces that length with the cost of walking
	// from the previous step.
	Walks  bool
	Offset Vec2
}

// StepSource is the [Service] through which planners learn of steps that their
// graphs do not list. Its methods should change nothing.
type StepSource interface {
	// Steps appends the steps that are offered to the agent within a distance, which may
	// be infinite. Their order must not depend on chance or on the iteration order of a
	// Go map.
	Steps(c *Context, within float64, list []Step) []Step
	// Step returns the current version of one step, or false if it is no longer on offer.
	Step(c *Context, by Entity, name string) (Step, bool)
	// Behaviour returns the graph that carries out a step, and must return the same graph
	// each time. It is also called after a load, when the step may no longer be on offer.
	Behaviour(name string) *Graph
}

// OfferedBy holds a step's [Step.By] when its behaviour starts.
var OfferedBy = NewKey[Entity]("offered_by")

// Requirement is a test of one of a planner's facts, such as "axe", "not tired" or "wood
// >= 2". The comparisons are =, <, <=, > and >=. Facts are whole numbers, and true is 1.
type Requirement string

// Bounds returns the fact's name and the values that pass. A side with no bound
// is [math.MinInt32] or [math.MaxInt32].
func (r Requirement) Bounds() (fact string, least, most int, err error) {
	fact, operator, value, err := splitTerm(string(r))
	least, most = math.MinInt32, math.MaxInt32
	switch {
	case err != nil:
	case operator == "" && value == 0, operator == "<=":
		most = value
	case operator == "", operator == ">=":
		least = value
	case operator == "<":
		most = value - 1
	case operator == ">":
		least = value + 1
	case operator == "=", operator == "==":
		least, most = value, value
	default:
		err = fmt.Errorf("%q is not a requirement; compare with one of = < <= > >=", string(r))
	}
	return fact, least, most, err
}

// Effect is what a step does to one of a planner's facts: "fire", "not tired",
// "wood = 0", "wood += 1" or "wood -= 2".
type Effect string

// Change returns the fact's name, and the value that it gets or that is added to it.
func (e Effect) Change() (fact string, value int, adds bool, err error) {
	fact, operator, value, err := splitTerm(string(e))
	switch {
	case err != nil, operator == "", operator == "=":
	case operator == "+=":
		adds = true
	case operator == "-=":
		value, adds = -value, true
	default:
		err = fmt.Errorf("%q is not an effect; change a fact with one of = += -=", string(e))
	}
	return fact, value, adds, err
}

const largestTerm = 1_000_000_000

func splitTerm(text string) (fact, operator string, value int, err error) {
	number := "true"
	if at := strings.IndexAny(text, "<>="); at >= 0 {
		if at > 0 && strings.IndexByte("+-!*/", text[at-1]) >= 0 {
			at--
		}
		number = strings.TrimLeft(text[at+1:], "<>=")
		fact, operator = text[:at], text[at:len(text)-len(number)]
	} else if name, negated := strings.CutPrefix(strings.TrimSpace(text), "not "); negated {
		fact, number = name, "false"
	} else {
		fact = name
	}
	switch fact, number = strings.TrimSpace(fact), strings.TrimSpace(number); {
	case fact == "":
		err = fmt.Errorf("%q names no fact; begin with one, as in wood >= 2", text)
	case strings.EqualFold(number, "true"):
		value = 1
	case strings.EqualFold(number, "false"):
	default:
		if value, err = strconv.Atoi(number); err != nil || value < -largestTerm || value > largestTerm {
			err = fmt.Errorf("%q does not end in a whole number of up to a billion; give one, as in wood >= 2", text)
		}
	}
	return fact, operator, value, err
}
