package fsm

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ebimiso/ebimiso/ai"
)

// id tells a state's transitions apart, in its description and its reports.
func (r *route) id(from *state) string {
	return "transition " + strconv.Itoa(slices.Index(from.all, r)+1)
}

// report tells a listener which transition is taken and why, and then of the move, if there is one.
func (r *route) report(c *ai.Context, from, to *state, fired bool) {
	if !c.Watched() {
		return
	}
	change := ai.Change{Type: ai.Transitioned, Status: r.finish, Text: from.name + " → " + r.finish.String()}
	if r.stay {
		change.Text = "stays"
	} else if to != nil {
		change.By, change.Text = to.node.Element(), from.name+" → "+to.name
	}
	if causes := r.causes(c, fired); len(causes) > 0 {
		change.Text += ": " + strings.Join(causes, ", ")
	}
	c.Report(ai.Change{Type: ai.Judged, Node: from.node.Element(), Item: r.id(from), Status: ai.Success, Value: -1, Text: change.Text})
	if !r.stay {
		c.Report(change)
	}
}

// causes gives the condition only by its kind. Package inspect writes it out from the outline.
func (r *route) causes(c *ai.Context, fired bool) (causes []string) {
	if fired {
		return []string{"fired as " + r.name}
	}
	note := func(given bool, cause string) {
		if given {
			causes = append(causes, cause)
		}
	}
	note(r.push != "", "push")
	note(r.pop, "pop")
	note(r.event != "", "event "+r.event)
	note(r.status != "", "status "+string(r.status))
	if r.when != nil {
		causes = append(causes, "when "+r.when.Kind().Name)
	}
	_, isKey := r.hold.Key()
	if _, isConstant := r.hold.Constant(); isKey || isConstant {
		causes = append(causes, "held for "+r.hold.Get(c).String())
	} else { // Reading an expression again could draw a random number.
		note(r.hold.IsSet(), "held for long enough")
	}
	note(r.chance.IsSet() || r.weight.IsSet(), "by chance")
	return causes
}
