package suggest_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ebimiso/ebimiso/internal/suggest"
)

func TestRemedy(t *testing.T) {
	many := strings.Fields("a1 a2 a3 a4 a5 a6 a7 a8 a9 b1 b2 b3 b4")
	for _, c := range []struct {
		name       string
		candidates []string
		want       string
	}{
		{"sequnce", []string{"selector", "sequence"}, `did you mean "sequence"?`},
		{"WAIT", []string{"wait"}, `did you mean "wait"?`},
		{"wiat", []string{"wait"}, `did you mean "wait"?`},
		{"Патрль", []string{"Патруль"}, `did you mean "Патруль"?`},
		{"cat", []string{"cut", "bat"}, `did you mean "bat"?`},
		{"cat", []string{"bat", "cut"}, `did you mean "bat"?`},
		{"dance", []string{"walk", "run"}, "use one of: run, walk"},
		{"Chase", []string{"has"}, "use one of: has"},
		{"dance", many, "fallback"},
		{"dance", nil, "fallback"},
	} {
		if got := suggest.Remedy(c.name, c.candidates, "fallback"); got != c.want {
			t.Errorf("%s among %v: got %s, want %s", c.name, c.candidates, got, c.want)
		}
	}
}

func TestHugeListsAreNotSearched(t *testing.T) {
	names := map[string]bool{"guard": true}
	if nearest, _ := suggest.Nearest("gaurd", suggest.Keys(names)); nearest != "guard" {
		t.Errorf("got %q", nearest)
	}
	for i := range 5000 {
		names[fmt.Sprint(i)] = true
	}
	if got := suggest.Keys(names); got != nil {
		t.Errorf("got %d candidates", len(got))
	}
}
