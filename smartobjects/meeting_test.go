package smartobjects_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/internal/test/crowdtest"
	wt "github.com/ebimiso/ebimiso/internal/test/worldtest"
	so "github.com/ebimiso/ebimiso/smartobjects"
	"github.com/ebimiso/ebimiso/systems"
)

var (
	play   = so.RequestAction{Need: "fun"}
	stroll = components.MoveTo(wt.V(5000, 0)).Speed(40)
	friend = ai.NewKey[ai.Entity]("friend")
)

// part is a behaviour that records when it begins and with whom, and then takes some ticks.
func (w *town) part(name string, ticks int) *ai.Graph {
	return ai.MustCompile(name, bt.Sequence(ai.Instant("Begin", func(c *ai.Context) {
		text := fmt.Sprint(name, " ", c.Agent().Serial(), " at ", c.Now())
		for role, partner := range so.Partners(c) {
			text += fmt.Sprint(" with ", role, " ", w.Find(partner).Serial())
		}
		w.Add("%s", text)
	}), bt.WaitTicks(ticks)))
}

func (w *town) meeting() so.Offer {
	offer := w.offer("fun", 1, nil)
	offer.OnAbandon = func(c *ai.Context, _ so.Request, why so.Reason) { w.Add("%d hears %s", c.Agent().Serial(), why) }
	offer.Patience = 3 * time.Second
	return offer
}

func (w *town) seesaw() ai.Entity {
	offer := w.meeting()
	offer.Roles = []so.Role{{Name: "left", Behaviour: w.part("left", 5)}, {Name: "right", Behaviour: w.part("right", 10)}}
	return w.place(origin, so.ObjectData{Smart: so.Offers{offer}, Places: []ai.Vec2{{X: -20}, {X: 20}}})
}

// talker is a walker that is also an object to chat with.
func (w *town) talker(root ai.Node, at ai.Vec2) *ai.Instance {
	agent, offer := w.walker(root, at), w.meeting()
	offer.Behaviour, offer.Host = w.part("talk", 50), w.part("listen", 1000)
	w.Entry(agent.Entity()).AddComponent(so.Object)
	*w.object(agent.Entity()) = so.ObjectData{Smart: so.Offers{offer}}
	return agent
}

func sociable(otherwise ai.Node) ai.Node {
	return bt.Priority(bt.When(alarmed, stroll), bt.When(so.Invited("fun"), so.Join("fun")), bt.Otherwise(otherwise))
}

func TestRolesStartTogetherAndEndTogether(t *testing.T) {
	w := newTown(t, systems.Options{})
	w.seesaw()
	near, far := w.walker(play, wt.V(30, 0)), w.walker(play, wt.V(-200, 0))
	w.Run(19)
	w.Expect(t, "init 1, init 2")
	w.Run(1)
	w.Expect(t, "right 1 at 2s with left 2, left 2 at 2s with right 1")
	wt.Equal(t, "$partner", so.Partner.Get(near), far.Entity())
	w.Run(10)
	w.expectClaims("1 2")
	w.Run(1)
	w.Expect(t, "success 2, success 1, release 1, release 2")
	wt.Equal(t, "the outcome", fmt.Sprint(near.Status(), far.Status(), w.needs(far).Level("fun"), so.Partner.Get(near) == 0), "success success 0 true")
}

func TestOthersAreToldWhenAMeetingBreaksUp(t *testing.T) {
	for name, test := range map[string]struct {
		upset func(w *town, object ai.Entity, other *ai.Instance)
		ticks int
		why   so.Reason
	}{
		"dies":             {func(w *town, _ ai.Entity, other *ai.Instance) { w.Remove(other.Entity()) }, 0, so.PartnerLeft},
		"is swapped":       {func(_ *town, _ ai.Entity, other *ai.Instance) { other.Swap(forever) }, 0, so.PartnerLeft},
		"stays paused":     {func(_ *town, _ ai.Entity, other *ai.Instance) { other.Pause() }, 31, so.PartnerLeft},
		"loses its object": {func(w *town, object ai.Entity, _ *ai.Instance) { w.Remove(object) }, 0, so.ObjectGone},
	} {
		t.Run(name, func(t *testing.T) {
			w := newTown(t, systems.Options{})
			object, one, other := w.seesaw(), w.person(play), w.person(play)
			w.Run(3)
			test.upset(w, object, other)
			w.Run(test.ticks)
			w.expectClaims("")
			wt.Equal(t, "whether it was told, and then released", strings.Contains(w.Take(), fmt.Sprintf("1 hears %s, release 1", test.why)), true)
			w.Run(1)
			w.expectFailure(one, test.why)
		})
	}
}

func TestPartnerWhoNeverComes(t *testing.T) {
	w := newTown(t, systems.Options{})
	w.seesaw()
	agent := w.person(play)
	wt.Equal(t, "the ticks that it waited", w.Finish(agent, ai.Failure, 100), 31)
	w.expectFailure(agent, so.PartnerNeverCame)
	w.Expect(t, "init 1, 1 hears a partner never came, release 1")
}

func TestMeetingOutlastsAPauseOfAll(t *testing.T) {
	w := newTown(t, systems.Options{})
	w.seesaw()
	one, other := w.person(play), w.person(play)
	w.Run(3)
	one.Pause()
	other.Pause()
	w.Run(100)
	one.Unpause()
	other.Unpause()
	w.Finish(one, ai.Success, 20)
}

func TestChatHoldsBothTogether(t *testing.T) {
	w := newTown(t, systems.Options{})
	asker, host := w.talker(play, origin), w.talker(sociable(stroll), wt.V(100, 0))
	for range 100 {
		if w.Run(1); so.Partner.Get(asker) != 0 && w.At(asker.Entity()).Dist(w.At(host.Entity())) > 12 {
			t.Fatalf("they chat at %v and %v", w.At(asker.Entity()), w.At(host.Entity()))
		}
	}
	w.Expect(t, "init 1, init 2, talk 1 at 1.1s with host 2, listen 2 at 1.1s with visitor 1, success 2, success 1, release 1, release 2")
	wt.Equal(t, "the outcome", fmt.Sprint(asker.Status(), host.Status(), w.needs(host).Level("fun")), "success success 0")
}

func TestInvitationRanksAmongThePartnersPriorities(t *testing.T) {
	for name, test := range map[string]struct {
		root    ai.Node
		alarmAt int
		why     so.Reason
	}{
		"it has better to do": {sociable(stroll), 0, so.PartnerNeverCame},
		"it is called away":   {sociable(stroll), 20, so.PartnerLeft},
		"it says no":          {bt.ReactiveSelector(so.Decline("fun"), stroll), 0, so.Refused},
	} {
		t.Run(name, func(t *testing.T) {
			w := newTown(t, systems.Options{})
			host, asker := w.talker(test.root, wt.V(50, 0)), w.walker(play, origin)
			w.Run(test.alarmAt)
			alarm.Set(host, true)
			w.Finish(asker, ai.Failure, 40)
			w.expectFailure(asker, test.why)
			w.expectClaims("")
		})
	}
}

func TestThoseWhoAskEachOtherDoNotDeadlock(t *testing.T) {
	for name, root := range map[string]ai.Node{"by a request alone": play, "with a join": sociable(play)} {
		for _, count := range []int{2, 3, 6} {
			t.Run(fmt.Sprint(name, count), func(t *testing.T) {
				w := newTown(t, systems.Options{})
				for i := range count {
					w.talker(root, wt.V(float64(30*i), 0))
				}
				w.Run(75)
				story := w.Take()
				wt.Equal(t, "the successes in "+story, strings.Count(story, "success"), count/2*2)
				wt.Equal(t, "meetings that broke up", strings.Count(story, "hears"), 0)
			})
		}
	}
}

func TestThirdQueuesForOneWhoIsChatting(t *testing.T) {
	w := newTown(t, systems.Options{})
	busy := w.talker(bt.Sequence(play, sociable(bt.Idle())), origin)
	w.talker(sociable(bt.Idle()), wt.V(10, 0))
	w.Run(3)
	direct := so.RequestAction{Need: "fun", Object: friend}
	offered, hasty := w.person(ai.ScoreOf(so.BestOffer(direct)).Above(0)), w.person(direct)
	direct.Queue = ai.Const(time.Minute)
	patient := w.person(direct)
	for _, agent := range []*ai.Instance{offered, hasty, patient} {
		friend.Set(agent, busy.Entity())
	}
	w.Finish(patient, ai.Success, 120)
	w.expectFailure(hasty, so.AllBusy)
	wt.Equal(t, "an offer from one who is chatting", offered.Status(), ai.Failure)
}

func TestGuestIsAskedToTheOtherRole(t *testing.T) {
	invite := so.RequestAction{Need: "fun", Invite: friend}
	for name, root := range map[string]ai.Node{"it joins": sociable(stroll), "it asks too": invite} {
		t.Run(name, func(t *testing.T) {
			w := newTown(t, systems.Options{})
			w.seesaw()
			w.Put(w.seesaw(), wt.V(150, 0))
			asker, guest, bystander := w.walker(invite, origin), w.walker(root, wt.V(140, 0)), w.walker(sociable(bt.Idle()), origin)
			friend.Set(asker, guest.Entity())
			friend.Set(guest, asker.Entity())
			w.Finish(asker, ai.Success, 40)
			wt.Equal(t, "the others", fmt.Sprint(guest.Status(), bystander.Status()), "success running")
		})
	}
}

func TestTooFewSlotsForTheRolesIsAFault(t *testing.T) {
	var fault *ai.Fault
	w := newTown(t, systems.Options{OnFault: func(f *ai.Fault) { fault = f }})
	w.object(w.seesaw()).Places = nil
	w.person(play)
	w.Run(1)
	wt.Equal(t, "whether it gave the remedy", strings.Contains(fmt.Sprint(fault), "set Slots to 2"), true)
	w.expectClaims("")
}

func TestMeetingAcrossAReload(t *testing.T) {
	const saw = `
format: 1
blackboard: {chosen: {type: entity}}
object:
  slots: 2
  offers:
    hunger:
      amount: 1
      roles:
        pusher: {do: {sequence: [{partner: puller, into: $chosen}, {wait: 2s}]}}
        puller: {do: {wait: 1s}}
`
	for name, test := range map[string]struct{ file, old, new, claims string }{
		"a number changes":      {"saw.yaml", "2s", "3s", "1 2"},
		"a role goes":           {"saw.yaml", "        puller: {do: {wait: 1s}}\n", "", "2"},
		"a host is needed":      {"saw.yaml", "      roles:", "      host: idle\n      roles:", ""},
		"the requests are gone": {"diner.yaml", "{request: hunger, queue: 9s}, ", "", ""},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorkshop(t)
			w.files["saw.yaml"] = wt.Files("saw.yaml", saw)["saw.yaml"]
			wt.Equal(t, "the error", w.lib.Reload().Err(), nil)
			w.declared(w.lib, "saw", origin)
			pusher, puller := w.diner(), w.diner()
			w.Run(3)
			wt.Equal(t, "the pusher's partner", chosen.Get(pusher), puller.Entity())
			wt.Equal(t, "the error", w.edit(test.file, test.old, test.new).Err(), nil)
			w.Run(1)
			w.expectClaims(test.claims)
			wt.Equal(t, "the leaks", so.Leaks(w.World.World()), 0)
		})
	}
}

func TestVillagersFromFilesChatSideBySide(t *testing.T) {
	lib := wt.Library(t, wt.Files("person.yaml", `
format: 1
blackboard: {partner: {type: entity}}
object: {slots: 1, offers: {chat: {amount: 0.5, do: {wait: 5s}, host: {face: $partner, track: true}}}}
`, "villager.yaml", `
format: 1
root:
  priority:
    - {when: {invited: chat}, do: {join: chat}}
    - {when: {score_of: {need: chat}, above: 0.8}, do: {request: chat, within: 200}}
    - {do: {wander: 100}}
`))
	grid, at := crowdtest.Map(fort)
	s := crowdtest.New(systems.Options{Library: lib, Grid: grid})
	person, err := so.FromLibrary(lib, "person")
	wt.Equal(t, "the error", err, nil)
	for i, start := range append(squad(at['s'][0], 8), squad(at['p'][0], 4)...) {
		b := s.Add(start, solid, eat)
		donburi.Add(b.Entry, so.Object, &person)
		donburi.Add(b.Entry, components.Needs, new(components.NewNeeds(components.Need{Name: "chat", Level: float64(i%3) * 0.4, Rate: 0.03})))
		b.Agent.Swap(wt.Graph(t, lib, "villager"))
		b.Agent.SetRunOnce(false)
	}
	for _, b := range s.Bodies {
		b.MovementData = components.Movement.Get(b.Entry)
	}
	farthest, chatted := 0.0, map[ai.Entity]bool{}
	for s.Now() < time.Minute {
		s.Play()
		for _, b := range s.Bodies {
			if there, chats := s.World().Position(so.Partner.Get(b.Agent)); chats {
				farthest, chatted[b.Entity()] = max(farthest, there.Dist(b.At())), true
			}
			if why := so.LastFailure(b.Agent); why == so.PartnerLeft || why == so.PartnerNeverCame {
				t.Fatalf("at %v a chat fails: %s", s.Now(), why)
			}
		}
	}
	if len(chatted) < len(s.Bodies) || farthest > 45 {
		s.Fail(t, "%d have chatted, from up to %.0f apart", len(chatted), farthest)
	}
}
