package plain_test

import (
	"math"
	"reflect"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/internal/plain"
)

func TestEqualComparesWhatASaveWouldHold(t *testing.T) {
	type cache struct {
		_    plain.TransientMark
		Hits *int
	}
	type sample struct {
		level float64
		rows  [][]string
		when  time.Time
		cache cache
	}
	base := func() sample {
		return sample{level: math.NaN(), rows: [][]string{{"a"}, nil}, when: time.Unix(5, 0).UTC()}
	}
	for name, test := range map[string]struct {
		change func(*sample)
		equal  bool
	}{
		"nothing":           {func(*sample) {}, true},
		"nil to empty":      {func(s *sample) { s.rows[1] = []string{} }, true},
		"a transient value": {func(s *sample) { s.cache.Hits = new(int) }, true},
		"a number":          {func(s *sample) { s.level = 0 }, false},
		"an inner item":     {func(s *sample) { s.rows[0][0] = "b" }, false},
		"a length":          {func(s *sample) { s.rows = s.rows[:1] }, false},
		"a coded value":     {func(s *sample) { s.when = s.when.Add(1) }, false},
	} {
		a, b := base(), base()
		if test.change(&b); plain.Equal(reflect.ValueOf(&a).Elem(), reflect.ValueOf(&b).Elem()) != test.equal {
			t.Errorf("after changing %s, Equal is %v", name, !test.equal)
		}
	}
}
