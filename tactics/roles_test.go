package tactics_test

import (
	"strings"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/inspect"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	"github.com/ebimiso/ebimiso/systems"
	"github.com/ebimiso/ebimiso/tactics"
)

func rolesOf(w *wt.World, agents []*ai.Instance) string {
	var roles []string
	for _, agent := range agents {
		roles = append(roles, tactics.RoleOf(w.World(), agent.Entity()))
	}
	return strings.Join(roles, ",")
}

func TestRolesGoToThoseWhoSuitThemAndAreHandedOn(t *testing.T) {
	w := wt.New(t, systems.Options{})
	member := graphOf(t, "blackboard: {up: bool}\nroot: {priority: [{when: {has_role: scout}, do: {sequence: [{set: $up, to: true}, idle]}}, {do: idle}]}")
	var all []*ai.Instance
	// The first is the best scout, but the sum is greater with it as the medic.
	for _, skills := range []ai.Vec2{{X: 9, Y: 8}, {X: 8, Y: 1}, {X: 2, Y: 0}, {X: 1, Y: 0}} {
		all = append(all, enrol(w, member, "red", skills))
	}
	bystander(w, "red", wt.V(99, 99))
	enrol(w, member, "blue", wt.V(99, 99))
	w.Run(3)
	chief := command(w, graphOf(t, `
blackboard: {foe: entity}
root:
  into: $foe
  roles:
    scout: {count: 1, score: X}
    medic: {count: 1, score: Y}
    guard: {}`,
		ai.Measure("X", func(c *ai.Context) float64 { return w.At(spotted.Get(c)).X }),
		ai.Measure("Y", func(c *ai.Context) float64 { return w.At(spotted.Get(c)).Y })), "red")
	w.Run(2)
	wt.Equal(t, "the roles", rolesOf(w, all), "medic,scout,guard,guard")
	wt.Equal(t, "who has woken for its role", areUp(all...), "ftff")
	if view := inspect.Look(chief, inspect.Options{}).String(); !strings.Contains(view, "medic") {
		t.Errorf("the inspector shows\n%s", view)
	}

	w.Put(all[2].Entity(), wt.V(9, 0))
	w.Run(20)
	wt.Equal(t, "the roles when another is a little better", rolesOf(w, all), "medic,scout,guard,guard")
	w.Put(all[2].Entity(), wt.V(20, 0))
	w.Run(12)
	wt.Equal(t, "the roles when it is much better", rolesOf(w, all), "medic,guard,scout,guard")
	w.Remove(all[0].Entity())
	w.Run(2)
	wt.Equal(t, "the roles after a death", rolesOf(w, all), ",medic,scout,guard")
	moveTo(w, all[1].Entity(), "blue")
	w.Run(2)
	wt.Equal(t, "the roles when nobody can be the medic", rolesOf(w, all), ",,scout,guard")
	chief.Stop()
	w.Run(1)
	wt.Equal(t, "the roles once the node has stopped", rolesOf(w, all), ",,,")
}

func TestMembersThatAllHandOutRolesTakeOverFromEachOther(t *testing.T) {
	w := wt.New(t, systems.Options{})
	g := ai.MustCompile("all", tactics.Roles(ai.Key[ai.Entity]{}, tactics.Role{Name: "a", Count: ai.Const(1)}, tactics.Role{Name: "b", Count: ai.Const(2)}))
	var all []*ai.Instance
	for range 4 {
		all = append(all, enrol(w, g, "red", ai.Vec2{}))
	}
	w.Run(30)
	wt.Equal(t, "the roles", rolesOf(w, all), "a,b,b,")
	all[1].Pause()
	w.Remove(all[0].Entity())
	w.Run(2)
	wt.Equal(t, "the roles after the first has died", rolesOf(w, all), ",b,b,a")
	all[2].Pause()
	w.Remove(all[1].Entity())
	w.Run(2)
	wt.Equal(t, "the roles when the one in charge is paused", rolesOf(w, all), ",,b,a")
}

func TestALoadThatLosesTheNodesFreesRolesAndSlots(t *testing.T) {
	w := wt.New(t, systems.Options{})
	agent := enrol(w, graphOf(t, "root: {parallel: [{roles: {a: {}}}, {formation: line}]}"), "red", ai.Vec2{})
	w.Run(3)
	wt.Equal(t, "the role", tactics.RoleOf(w.World(), agent.Entity()), "a")
	save, err := w.Save(nil)
	wt.Equal(t, "the error", err, nil)
	_, err = w.Load(save, nil, ai.MustCompile("g", bt.Idle()))
	wt.Equal(t, "the error", err, nil)
	w.Run(55)
	_, posted := tactics.PostOf(w.World(), agent.Entity())
	wt.Equal(t, "the role after the load", tactics.RoleOf(w.World(), agent.Entity()), "")
	wt.Equal(t, "whether it has a slot", posted, false)
}
