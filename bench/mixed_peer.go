package bench

import (
	peer "github.com/joeycumines/go-behaviortree"
	"github.com/yohamta/donburi"
)

type peerData struct{ tree peer.Node }

var peerComponent = donburi.NewComponentType[peerData]()

// mixedByPeer gives each agent a tree of go-behaviortree. That library tells no
// action of an interruption, so its leaves keep their state as the hand's do.
func mixedByPeer(agents int) Run {
	world, run := mixedWorld(agents, peerComponent)
	peerComponent.Each(world, func(entry *donburi.Entry) {
		peerComponent.Get(entry).tree = peerTree(bodyComponent.Get(entry), sightComponent.Get(entry), jobComponent.Get(entry))
	})
	think := func(entry *donburi.Entry) {
		_, err := peerComponent.Get(entry).tree.Tick()
		must(err)
	}
	run.Tick = func() { peerComponent.Each(world, think) }
	return run
}

func peerTree(body *bodyData, sight *sightData, job *jobData) peer.Node {
	leaf := func(f func() bool, otherwise peer.Status) peer.Node {
		return peer.New(func([]peer.Node) (peer.Status, error) {
			if f() {
				return peer.Success, nil
			}
			return otherwise, nil
		})
	}
	check := func(f func() bool) peer.Node { return leaf(f, peer.Failure) }
	feels := func(bits uint32) peer.Node { return check(func() bool { return body.is(bits) }) }
	notices := func(bits uint32) peer.Node { return check(func() bool { return sight.is(bits) }) }
	doing := func(t task) peer.Node { return check(func() bool { return job.running == t }) }
	do := func(t task) peer.Node { return leaf(func() bool { return job.perform(t) }, peer.Running) }
	all := func(children ...peer.Node) peer.Node { return peer.New(peer.Sequence, children...) }
	first := func(children ...peer.Node) peer.Node { return peer.New(peer.Selector, children...) }
	both := func(a, b task) peer.Node { return all(first(doing(b), do(a)), do(b)) }

	switch job.agentType {
	case guardType:
		return first(all(feels(hurt), both(flee, rest)), all(notices(seesEnemy), notices(inRange), do(attack)), all(notices(seesEnemy), do(chase)), both(walk, look))
	case villagerType:
		return first(all(notices(seesEnemy), do(flee)), all(notices(heard), do(look)), all(feels(tired), do(rest)), both(walk, work))
	case traderType:
		restocks := first(doing(walk), doing(work), all(doing(noTask), feels(unloaded)))
		return first(all(restocks, both(walk, work)), all(first(doing(flee), notices(seesEnemy)), do(flee)), do(look))
	}
	in := func(state task) peer.Node { return check(func() bool { return job.state == state }) }
	to := func(state task) peer.Node { return check(func() bool { job.moveTo(state); return true }) }
	act := check(func() bool { job.perform(job.state); return true })
	retreat, finish := all(feels(hurt), to(rest)), all(doing(noTask), to(walk))
	return all(act, first(all(in(walk), first(retreat, all(notices(seesEnemy), to(chase)))), all(in(chase), retreat), finish))
}
