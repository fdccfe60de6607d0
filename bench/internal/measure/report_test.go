package measure

import (
	"strings"
	"testing"
)

func TestVerdicts(t *testing.T) {
	var out strings.Builder
	r := &Report{Out: &out}
	r.AtMost("a", 0.00012345, 2, 1)
	r.AtMost("b", 2, 2, NoAim)
	r.AtLeast("c", 11.5, 12, 60)
	r.AtLeast("d", 1234, 12, 60)
	r.PrintTargets()
	const want = `| a | 0.000123 | 2 | 1 | the aim |
| b | 2 | 2 |  | the target |
| c | 11.5 | 12 | 60 | **neither** |
| d | 1230 | 12 | 60 | the aim |
`
	if !strings.HasSuffix(out.String(), want) {
		t.Errorf("got %s\nwant it to end with\n%s", &out, want)
	}
}
