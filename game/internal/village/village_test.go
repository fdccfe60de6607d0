package village

import (
	"reflect"
	"testing"

	"github.com/ebimiso/ebimiso/assets"
	"github.com/ebimiso/ebimiso/game/internal/scene"
	"github.com/ebimiso/ebimiso/game/internal/village/life"
)

func autoplay(t *testing.T, saved []byte, frames int) *village {
	t.Helper()
	s, err := New(scene.Config{Seed: 1, Assets: assets.FS, Saved: saved})
	if err != nil {
		t.Fatal(err)
	}
	for range frames {
		s.Autoplay()
	}
	return s.(*village)
}

func TestASavedSceneGoesOnTheSame(t *testing.T) {
	saved, err := autoplay(t, nil, 600).Save()
	if err != nil {
		t.Fatal(err)
	}
	if got, want := autoplay(t, saved, 600).Report(), autoplay(t, nil, 1200).Report(); !reflect.DeepEqual(got, want) {
		t.Errorf("the reports differ: frame %d with %v, want frame %d with %v", got.Frame, got.Counts, want.Frame, want.Counts)
	}
}

func TestEveryKindHasAPicture(t *testing.T) {
	for _, kind := range autoplay(t, nil, 0).life.Kinds() {
		if picture := pictureOf(kind); picture != kind.ID || len(offered(kind))+len(kind.Steps()) == 0 {
			t.Errorf("%s is drawn as a %s, and shows the offers %q", kind.ID, picture, offered(kind))
		}
		for _, step := range kind.Steps() {
			if icons[step.Name] == nil {
				t.Errorf("the step %s has no icon", step.Name)
			}
		}
	}
	stranger := life.Kind{ID: "bonfire"}
	if picture := pictureOf(stranger); picture != anyObject {
		t.Errorf("a new kind is drawn as a %s, want a %s", picture, anyObject)
	}
	if stranger.Tags = []string{"hot", "campfire"}; pictureOf(stranger) != "campfire" {
		t.Errorf("with the tag campfire it is drawn as a %s", pictureOf(stranger))
	}
}
