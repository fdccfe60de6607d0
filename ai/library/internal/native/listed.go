package native

import (
	"reflect"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/internal/params"
)

// listed is a leaf from a catalog file. It has the parameters of the game's
// leaf, so that files are held to them, but none of its behaviour.
type listed struct {
	params.Dynamic
	kind ai.Kind
	role role
}

type (
	listedNode       struct{ listed }
	listedPerception struct{ listedNode }
	listedFactor     struct{ listed }
	listedTargets    struct{ listed }
	listedPoints     struct{ listed }
)

// with returns the leaf with other parameters.
func (l listed) with(values reflect.Value) ai.Part {
	l.Values = values
	return [...]ai.Part{&listedNode{l}, &listedPerception{listedNode{l}}, &listedFactor{l}, &listedTargets{l}, &listedPoints{l}, &l}[l.role]
}

type listedPart interface{ with(reflect.Value) ai.Part }

func (l *listed) Kind() ai.Kind         { return l.kind }
func (*listedPerception) IsPerception() {}

func (l *listedNode) Build(b *ai.Builder) ai.Runner {
	buildInside(b, l.Values)
	return l
}

func (l *listedFactor) BuildFactor(b *ai.Builder) ai.Scorer {
	buildInside(b, l.Values)
	return l
}

func (l *listedTargets) BuildTargets(b *ai.Builder) ai.ListFunc {
	buildInside(b, l.Values)
	return func(*ai.Context, []ai.Entity) []ai.Entity { panic(l.cannotRun()) }
}

func (l *listedPoints) BuildPoints(b *ai.Builder) ai.PointsFunc {
	buildInside(b, l.Values)
	return func(*ai.Context, []ai.Point) []ai.Point { panic(l.cannotRun()) }
}

func (l *listedNode) Update(*ai.Context) ai.Status { panic(l.cannotRun()) }
func (l *listedFactor) Score(*ai.Context) float64  { panic(l.cannotRun()) }

func (l *listed) cannotRun() string {
	return "library: " + l.kind.Name + " is known only from a catalog, and cannot run; register the leaf itself"
}

// buildInside builds the parts that v holds, so that their faults are found too.
func buildInside(b *ai.Builder, v reflect.Value) {
	switch place, isPart := roleOfType(v.Type()); {
	case isPart && v.IsNil():
	case isPart && place == asNode:
		b.Child(v.Interface().(ai.Node))
	case isPart && place == asPerception:
		b.Condition(v.Interface().(ai.Perception))
	case isPart && place == asFactor:
		b.Gauge(v.Interface().(ai.Factor))
	case isPart && place == asPoints:
		b.Sampler(v.Interface().(ai.Points))
	case isPart:
		b.Lister(v.Interface().(ai.Targets))
	case v.Kind() == reflect.Slice || v.Kind() == reflect.Array:
		for i := range v.Len() {
			buildInside(b, v.Index(i))
		}
	case v.Kind() == reflect.Struct && v.Type().Name() == "":
		for i := range v.NumField() {
			buildInside(b, v.Field(i))
		}
	}
}
