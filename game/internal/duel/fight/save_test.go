package fight

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/ebimiso/ebimiso/assets"
)

func save(t *testing.T, f *Fight) []byte {
	t.Helper()
	record, err := f.Record()
	if err != nil {
		t.Fatal(err)
	}
	saved, err := json.Marshal(record)
	if err != nil {
		t.Fatal(err)
	}
	return saved
}

func TestALoadedFightGoesOnAsTheSavedOneDoes(t *testing.T) {
	enemy := func(f *Fight) *Fighter { return f.Fighter(Enemy) }
	for name, reached := range map[string]func(*Fight) bool{
		"at the start":             func(*Fight) bool { return true },
		"after 600 frames":         func(f *Fight) bool { return f.Frame == 600 },
		"while deciding":           func(f *Fight) bool { return f.Phase == Deciding },
		"with a blow on its way":   func(f *Fight) bool { return f.Beat.Damage > 0 },
		"as the knight charges":    func(f *Fight) bool { return f.Fighter(Player).Charging },
		"as the enemy charges":     func(f *Fight) bool { return enemy(f).Charging },
		"as the enemy runs":        func(f *Fight) bool { return enemy(f).HasRun },
		"as the enemy escapes":     func(f *Fight) bool { return enemy(f).Move == Escape },
		"halfway through the trap": func(f *Fight) bool { return enemy(f).Move == Struggle && f.Phase == Choosing },
		"at a result":              func(f *Fight) bool { return f.Phase == Over },
		"as the next duel begins":  func(f *Fight) bool { return f.Rank == 1 },
	} {
		t.Run(name, func(t *testing.T) {
			f := start(t, 1)
			for !reached(f) {
				if autoplay(f, 1); f.Frame > 200_000 {
					t.Fatal("that never happened")
				}
			}
			saved := save(t, f)
			loaded, restarts, err := Load(assets.FS, saved)
			if err != nil || len(restarts) > 0 {
				t.Fatal(err, restarts)
			}
			if again := save(t, loaded); !bytes.Equal(again, saved) {
				t.Fatalf("saved\n%s\nand loaded\n%s", saved, again)
			}
			for range 3 {
				unbroken := autoplay(start(t, 1), autoplay(loaded, 600).Frame)
				if got, want := save(t, loaded), save(t, unbroken); !bytes.Equal(got, want) {
					t.Fatalf("the loaded fight came to\n%s\nwant\n%s", got, want)
				}
			}
		})
	}
}

func TestADamagedSaveIsRefused(t *testing.T) {
	saved := string(save(t, start(t, 1)))
	for _, c := range []struct{ from, to, says string }{
		{`{"Fight"`, `["Fight"`, "not a saved duel"},
		{`"Rank":0`, `"Rank":3`, "Rank is 3"},
		{`"choosing"`, `"dancing"`, `"dancing"`},
		{`"Waiting":null`, `"Waiting":[2]`, "side 2"},
		{`"MaxHealth":100`, `"MaxHealth":0`, "100 of 0 health"},
		{`"Damage":0`, `"Damage":99`, "99 damage"},
	} {
		if _, _, err := Load(assets.FS, []byte(strings.Replace(saved, c.from, c.to, 1))); err == nil || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%s gave %v, want %q", c.to, err, c.says)
		}
	}
}

func TestAnEditedFileIsFollowedMidFight(t *testing.T) {
	files := withEnemy(t, "Block")
	f, err := New(files, 1)
	if err != nil {
		t.Fatal(err)
	}
	turn(t, f, Strike)
	files[Folder+"/warlock.yaml"].Data = []byte("format: 1\nroot: Shoot")
	if err := f.Library.Reload().Err(); err != nil {
		t.Fatal(err)
	}
	if turn(t, f, Strike); f.Fighter(Enemy).Move != Shoot {
		t.Errorf("after the edit the enemy played %s, want shoot", f.Fighter(Enemy).Move)
	}
}
