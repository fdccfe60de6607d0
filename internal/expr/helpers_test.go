package expr

import (
	"math"
	"math/rand/v2"
	"reflect"
	"time"

	"github.com/ebimiso/ebimiso/internal/params"
	"github.com/ebimiso/ebimiso/internal/raw"
)

type (
	entity uint64
	mood   int
)

var types = Types{reflect.TypeFor[Vector](), reflect.TypeFor[entity]()}

// agent is entity 1. Entities below 10 stand at [10 × their number, 0], and the rest are nowhere.
type agent struct {
	keys   map[string]*params.Key
	values map[*params.Key]reflect.Value
	random *rand.Rand
}

func agentWith(values map[string]any) *agent {
	a := &agent{map[string]*params.Key{}, map[*params.Key]reflect.Value{}, rand.New(rand.NewPCG(1, 2))}
	for name, value := range values {
		key := params.NewKey(name, reflect.TypeOf(value))
		if a.keys["$"+name] = key; name != "unset" && name != "none" {
			a.values[key] = params.Copy(reflect.ValueOf(value))
		}
	}
	return a
}

func newAgent() *agent {
	return agentWith(map[string]any{
		"n": 7, "x": 2.5, "on": true, "d": 3 * time.Second, "s": "héllo", "v": Vector{3, 4}, "foe": entity(4), "gone": entity(99),
		"ns": []int{5, 6}, "vs": []Vector{{1, 2}}, "foes": []entity{4}, "names": []string{"a"}, "unset": 1, "none": []int{},
		"mood": mood(2), "usual": mood(2), "moods": []mood{1, 2}, "small": uint8(200), "single": float32(0.5),
		"far": math.Inf(1), "nan": math.NaN(), "max-hp": 10, "größe": 3,
	})
}

func (a *agent) Read(key *params.Key) raw.Pointer {
	if v, ok := a.values[key]; ok {
		return v.Addr().UnsafePointer()
	}
	return nil
}

func (a *agent) Rand() *rand.Rand                { return a.random }
func (a *agent) Self() int64                     { return 1 }
func (a *agent) Position(e int64) (Vector, bool) { return Vector{X: 10 * float64(e)}, e > 0 && e < 10 }

// eval returns an expression's value, or its error.
func (a *agent) eval(source string, want reflect.Type) any {
	p := Compile(source, want, a.keys, types)
	if p.Err() != nil {
		return p.Err()
	}
	return reflectAt(p.Type(), p.Run(a, new(Result))).Interface()
}
