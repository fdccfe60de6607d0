package main

import (
	"encoding/json"
	"os/exec"
	"strings"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
)

func output(t *testing.T, seed uint64) string {
	t.Helper()
	var out strings.Builder
	if err := serve(&out, seed, 10, func() {}); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestDogsComeToTheWhistleAndStrayAgain(t *testing.T) {
	lines := strings.Fields(output(t, 1))
	for second, want := range map[int]int{4: 0, 8: 3, 10: 0} {
		var news report
		if err := json.Unmarshal([]byte(lines[second-1]), &news); err != nil {
			t.Fatal(err)
		}
		there := 0
		for _, at := range news.Dogs {
			if at.Dist(ai.Vec2{X: 200}) < 3 {
				there++
			}
		}
		if there != want {
			t.Errorf("%d dogs are at the whistle in %+v; want %d", there, news, want)
		}
	}
}

func TestTheSeedDecidesTheRun(t *testing.T) {
	first := output(t, 1)
	if output(t, 1) != first || output(t, 2) == first {
		t.Error("want the same lines from the same seed, and others from another")
	}
}

func TestItLinksNoEbitengine(t *testing.T) {
	packages, err := exec.Command("go", "list", "-deps", ".").Output()
	if err != nil || !strings.Contains(string(packages), "donburi") || strings.Contains(string(packages), "ebiten") {
		t.Errorf("want donburi and no Ebitengine, but go list gave the error %v and\n%s", err, packages)
	}
}
