package tactics_test

import (
	"fmt"
	"time"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/systems"
	"github.com/ebimiso/ebimiso/tactics"
)

func ExampleMember() {
	ecs := donburi.NewWorld()
	brains := systems.NewBehaviours(ecs, systems.Options{})
	npc := ecs.Entry(ecs.Create(components.Behaviour, tactics.Member))

	tactics.Member.Get(npc).Team = "guards"

	alarm := ai.NewKey[bool]("alarm").ForTeam()
	alarm.Set(tactics.KeysOf(brains.World(), "guards"), true)

	components.Behaviour.Get(npc).Graph = ai.MustCompile("guard", ai.Equals(alarm, ai.Const(true)))
	brains.Update(time.Second / 60)
	fmt.Println(components.Behaviour.Get(npc).Status())
	// Output: success
}
