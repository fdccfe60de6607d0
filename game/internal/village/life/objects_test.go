package life

import (
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/assets"
	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/smartobjects"
)

const bandstandFile = Folder + "/objects/bandstand.yaml"

func bandstand(t *testing.T) *fstest.MapFile {
	t.Helper()
	data, err := fs.ReadFile(os.DirFS("testdata"), "bandstand.yaml")
	if err != nil {
		t.Fatal(err)
	}
	return &fstest.MapFile{Data: data}
}

func TestAKindFromAFileAloneIsUsed(t *testing.T) {
	for _, when := range []string{"before the start", "while running"} {
		t.Run(when, func(t *testing.T) {
			files := copyAssets(t)
			v := start(t, files, 1)
			if v.Place("bandstand", square) != nil {
				t.Fatal("a bandstand was placed before its file was there")
			}
			if files[bandstandFile] = bandstand(t); when == "before the start" {
				v = start(t, files, 1)
			} else {
				until(t, v, 60, "life to begin", func() bool { return v.Counts.Interactions > 10 })
				reload(t, v)
			}
			if _, ok := v.Kind("bandstand"); !ok {
				t.Fatal("the bandstand is not among the kinds to place")
			}
			v.Step(Input{Place: "bandstand", At: square})
			until(t, v, 120, "a busker", func() bool { return someone(v, saying("Busking")) != nil })
			busker := someone(v, saying("Busking"))
			before := components.Needs.Get(busker).Level("fun")
			until(t, v, 10, "the tune to end", func() bool { return Actor.Get(busker).Says != "Busking" })
			if after := components.Needs.Get(busker).Level("fun"); after >= before || Thing.Get(v.ThingsOf("bandstand")[0]).Uses == 0 {
				t.Errorf("fun went from %g to %g, want it covered and the use counted", before, after)
			}
		})
	}
}

func reload(t *testing.T, v *Village) {
	t.Helper()
	if err := v.Library.Reload().Err(); err != nil {
		t.Fatal(err)
	}
}

func TestAnEditedObjectChangesThoseAlreadyPlaced(t *testing.T) {
	files := copyAssets(t)
	v := start(t, files, 1)
	until(t, v, 60, "a drinker", func() bool { return someone(v, saying("Drinking")) != nil })
	well := files[Folder+"/objects/well.yaml"]
	well.Data = []byte(strings.Replace(string(well.Data), "Drinking", "Gargling", 1))
	reload(t, v)
	until(t, v, 60, "the new behaviour", func() bool { return someone(v, saying("Gargling")) != nil })
	if leaked := v.Counts.LeakedClaims + v.Audit(); leaked != 0 {
		t.Errorf("the reload leaked %d claims", leaked)
	}
}

func TestDietsDecideWhoEatsWhere(t *testing.T) {
	for stall, want := range map[string][]string{
		"fruit_stall": {"", "nut allergy", "vegan"},
		"nut_stall":   {"", "vegan"},
		"pie_stall":   {"", "nut allergy"},
	} {
		v := start(t, assets.FS, 1)
		keepOnly(v, stall)
		served := map[string]bool{}
		for range 150 * second {
			v.Step(Input{})
			for _, claim := range v.Brains.Claims() {
				served[Person.Get(v.World.Entry(donburi.Entity(claim.Agent))).Diet] = true
			}
		}
		if got := slices.Sorted(maps.Keys(served)); !slices.Equal(got, want) {
			t.Errorf("the %s served the diets %q, want %q", stall, got, want)
		}
		// With no offer, a need is not even tried.
		for _, e := range v.All(Person) {
			if intent := v.IntentOf(e); !served[Person.Get(e).Diet] && (intent.Wish == "hunger" || intent.Failure != "") {
				t.Errorf("%s cannot eat at the %s, yet has the intent %+v", v.Name(e.Entity()), stall, intent)
			}
		}
	}
}

func TestAMealLinksLarderStoveAndSeat(t *testing.T) {
	v := start(t, assets.FS, 1)
	keepOnly(v, "larder", "stove", "table")
	until(t, v, 60, "a cook", func() bool { return someone(v, saying("Choosing vegetables")) != nil })
	cook := someone(v, saying("Choosing vegetables"))
	hunger := components.Needs.Get(cook).Level("hunger")
	var held []string
	until(t, v, 40, "the meal to end", func() bool {
		var names []string
		for _, request := range v.IntentOf(cook).Requests {
			names = append(names, v.Name(donburi.Entity(request.Object)))
		}
		held = append(held, strings.Join(names, "+"))
		return components.Needs.Get(cook).Level("hunger") < hunger
	})
	if got, want := slices.Compact(held), []string{"Larder", "Larder+Stove", "Larder+Table", ""}; !slices.Equal(got, want) {
		t.Errorf("the cook held %q, want %q", got, want)
	}
	if actor := *Actor.Get(cook); actor != (ActorData{}) {
		t.Errorf("after the meal the cook still shows %+v", actor)
	}
}

func TestAMealMakesDoWithoutALink(t *testing.T) {
	for kept, says := range map[string]string{"table": "Eating it raw", "stove": "Eating with nowhere to sit"} {
		v := start(t, assets.FS, 1)
		keepOnly(v, "larder", kept)
		until(t, v, 60, says, func() bool { return someone(v, saying(says)) != nil })
		until(t, v, 10, "the meal to count", func() bool { return Thing.Get(v.ThingsOf("larder")[0]).Uses > 0 })
	}
}

func TestTheBookshelfServesEachNeedDifferently(t *testing.T) {
	v := start(t, assets.FS, 1)
	keepOnly(v, "bookshelf")
	for says, need := range map[string]string{"Studying": "learning", "Laughing at a story": "fun"} {
		until(t, v, 120, says, func() bool { return someone(v, saying(says)) != nil })
		if wish := v.IntentOf(someone(v, saying(says))).Wish; wish != need {
			t.Errorf("%q is done for %s, want %s", says, wish, need)
		}
	}
}

func TestTheWellServesItsLineInOrderUntilRemoved(t *testing.T) {
	v := start(t, assets.FS, 1)
	keepOnly(v, "well")
	well := v.ThingsOf("well")[0]
	var holders, line []donburi.Entity
	look := func() { holders, line = v.Users(well.Entity()) }
	until(t, v, 120, "a line of four", func() bool { look(); return len(line) >= 4 })
	for _, next := range slices.Clone(line[:2]) {
		drinker := holders[0]
		until(t, v, 10, "the next turn", func() bool { look(); return len(holders) == 1 && holders[0] != drinker })
		if holders[0] != next {
			t.Fatalf("%s has the bucket, want %s", v.Name(holders[0]), v.Name(next))
		}
	}
	v.Step(Input{Remove: v.ID(well.Entity())})
	for _, e := range append(holders, line...) {
		if intent := v.IntentOf(v.World.Entry(e)); intent.Failure != smartobjects.ObjectGone || len(intent.Requests) > 0 {
			t.Errorf("with the well gone, %s has the intent %+v", v.Name(e), intent)
		}
	}
}

func TestABareAppleTreeRefusesUntilItGrows(t *testing.T) {
	v := start(t, assets.FS, 1)
	keepOnly(v)
	tree := v.Place(appleTreeID, square)
	for range 3*regrowTicks - 1 {
		v.Step(Input{})
	}
	if got := *Thing.Get(tree); got.Picked != Apples || got.Uses != Apples+2 {
		t.Errorf("the tree is %+v, want it bare after %d apples and the 2 that grew", got, Apples)
	}
}

func TestAWolfInterruptsThoseWhoSeeIt(t *testing.T) {
	v := start(t, assets.FS, 1)
	until(t, v, 60, "someone at the well", func() bool { return someone(v, saying("Drawing water")) != nil })
	drawer, well := someone(v, saying("Drawing water")), Body.Get(v.ThingsOf("well")[0]).At
	v.Step(Input{Wolf: true, At: well.Sub(ai.Vec2{X: 40})})
	if intent := v.IntentOf(drawer); intent.Wish != Panic || len(intent.Requests) > 0 || Actor.Get(drawer).Says != "" {
		t.Fatalf("facing a wolf, the villager has the intent %+v and shows %+v", intent, *Actor.Get(drawer))
	}
	if someone(v, func(e *donburi.Entry) bool { return v.IntentOf(e).Wish != Panic }) == nil {
		t.Error("everyone panics at once, even those who cannot see it")
	}
	until(t, v, 3, "the villager to run", func() bool { return Body.Get(drawer).At.Dist(well) > 100 })
	until(t, v, 45, "the wolf to leave", func() bool { return len(v.All(Wolf)) == 0 })
	until(t, v, 4, "calm", func() bool {
		return someone(v, func(e *donburi.Entry) bool { return v.IntentOf(e).Wish == Panic }) == nil
	})
}

func TestASleeperSeesNothingButWakesAtANoise(t *testing.T) {
	v := start(t, assets.FS, 1)
	until(t, v, 180, "a sleeper", func() bool { return someone(v, saying("Sleeping")) != nil })
	sleeper := someone(v, saying("Sleeping"))
	components.Senses.Get(sleeper).Cone = 0
	for _, e := range v.All(Person) {
		if e != sleeper {
			_ = v.Brains.Swap(e.Entity(), nil) // so that nobody screams
		}
	}
	if _, err := v.add(record{BodyData: v.newBody(Body.Get(sleeper).At.Add(ai.Vec2{Y: 30}))}); err != nil { // a wolf with no behaviour
		t.Fatal(err)
	}
	for range second {
		v.Step(Input{})
	}
	if !Actor.Get(sleeper).Asleep() {
		t.Fatal("a silent wolf woke the sleeper")
	}
	v.Brains.MakeNoise(components.Noise{At: Body.Get(sleeper).At, Radius: 10})
	until(t, v, 1, "the sleeper to see the wolf", func() bool { return v.IntentOf(sleeper).Wish == Panic })
}

func TestWhatThePlayerCannotDo(t *testing.T) {
	v := start(t, assets.FS, 1)
	members := len(v.members)
	wall, pond, underWall := ai.Vec2{X: 100, Y: 48}, ai.Vec2{X: 420, Y: 560}, ai.Vec2{X: 80, Y: 144}
	for _, in := range []Input{
		{Place: "bed", At: wall}, {Place: "bed", At: pond}, {Place: "bed", At: ai.Vec2{X: -50, Y: 9000}},
		{Place: "bed", At: Body.Get(v.ThingsOf("well")[0]).At}, {Place: "stove", At: underWall}, {Place: "villager", At: square},
		{Wolf: true, At: wall}, {Remove: Body.Get(v.All(Person)[0]).ID}, {Remove: 9999},
	} {
		if v.Step(in); len(v.members) != members {
			t.Fatalf("%+v changed the number of members", in)
		}
	}
	for range maxWolves + 2 {
		v.Step(Input{Wolf: true, At: square})
	}
	if got := len(v.All(Wolf)); got != maxWolves {
		t.Errorf("there are %d wolves, want %d", got, maxWolves)
	}
}
