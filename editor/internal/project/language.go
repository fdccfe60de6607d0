package project

import (
	"testing/fstest"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/inspect"
	"github.com/ebimiso/ebimiso/ai/library"
	"github.com/ebimiso/ebimiso/editor/internal/kinds"
)

// Language is what files can name. It knows a game's leaves from a catalog
// alone, so that checking a file runs none of the game's code.
type Language struct {
	builtIn []ai.Part
	catalog []byte // nil if leaves are taken on trust
	kinds   *kinds.Set

	plotter *library.Library
	curves  map[string][]ai.Vec2
}

// NewLanguage returns the language of some kinds, and of a game's catalog unless that is nil.
func NewLanguage(builtIn []ai.Part, catalog []byte) (*Language, error) {
	set, err := kinds.Of(builtIn, catalog)
	l := &Language{builtIn: builtIn, catalog: catalog, kinds: set, plotter: library.New(builtIn...), curves: map[string][]ai.Vec2{}}
	l.plotter.Register(&plot{})
	return l, err
}

// Kinds describes all that a file can hold.
func (l *Language) Kinds() *kinds.Set { return l.kinds }

// Trusting reports whether any name is allowed for a leaf.
func (l *Language) Trusting() bool { return l.catalog == nil }

// plot is a node that only has a factor, so that one can be compiled by itself.
type plot struct {
	factor ai.Factor `ai:"the factor,main"`
}

func (*plot) Kind() ai.Kind { return ai.Kind{Name: "plot"} }

func (p *plot) Build(b *ai.Builder) ai.Runner {
	b.Gauge(p.factor)
	return ai.RunnerFunc(func(*ai.Context) ai.Status { return ai.Success })
}

const maxCurves = 4096

// Curve samples a factor, given as YAML, or returns nil if it is no curve.
func (l *Language) Curve(factor string) []ai.Vec2 {
	samples, known := l.curves[factor]
	if known {
		return samples
	}
	report := l.plotter.Load(fstest.MapFS{"plot.yaml": {Data: []byte("root: {plot: " + factor + "}")}})
	if report.Err() == nil && report.Files[0].Graph != nil {
		samples = inspect.Describe(report.Files[0].Graph)[1].Curve
	}
	if len(l.curves) >= maxCurves {
		clear(l.curves)
	}
	l.curves[factor] = samples
	return samples
}
