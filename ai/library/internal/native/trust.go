package native

import (
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/internal/document"
	"github.com/ebimiso/ebimiso/internal/params"
	"github.com/ebimiso/ebimiso/internal/suggest"
)

// unknown deals with a name that means nothing in its place: an error, or,
// with stand-ins, a leaf taken on trust.
func (d *decoder) unknown(key, args *yaml.Node, place role) ai.Part {
	name, trusting := key.Value, d.catalog.StandIns != nil
	for _, p := range d.catalog.parts[name] {
		if p.role == asTargets && place == asPoints {
			d.errorf(key, "%s is a list of targets, but a source of points belongs here; put it under entities, as in {entities: %[1]s}", name)
			return nil
		}
		if !place.accepts(p.role) && (!p.builtIn || key.Tag != document.TagLeaf && (args != nil || !trusting)) {
			d.errorf(key, "%s is a %s, but a %s belongs here", name, roleNames[p.role], roleNames[place])
			return nil
		}
	}
	if asExpr := exprRemedy(name); asExpr != "" && place <= asFactor && strings.Contains(name, "$") && (name[0] == '$' || !trusting) {
		d.errorf(key, "%s is not a known %s; %s", quote(name), roleNames[place], asExpr)
		return nil
	}
	if strings.HasPrefix(name, "$") {
		remedy := "use {has: %[1]s} or {compare: %[1]s, equals: true}"
		switch place {
		case asTargets:
			remedy = "name one that the game has registered, with no $"
		case asPoints:
			remedy = "use {spots: %[1]s} for a list, or {ring: %[1]s, to: 100} for a place"
		}
		d.errorf(key, "%[1]s is a key, but a %[2]s belongs here; "+remedy, name, roleNames[place])
		return nil
	}
	if !trusting || key.Tag == document.TagKind {
		known := d.catalog.names(place, func(p *prototype) bool { return !p.builtIn || key.Tag != document.TagLeaf })
		remedy := "register it with the library"
		if nearest, ok := suggest.Nearest(name, known); ok {
			remedy = "did you mean " + quote(nearest) + "?"
		} else if lacksSpace(key) {
			remedy = spaceRemedy
		} else if d.catalog.hasListing {
			remedy += ", and write the catalog again"
		}
		d.errorf(key, "%s is not a known %s; %s", quote(name), roleNames[place], remedy)
		return nil
	}
	d.warnIfNearKind(key, args, place)
	if args != nil {
		args = d.expand(args, true)
	}
	if place == asFactor {
		return d.sharedFactor(key, args, func() ai.Part { return d.standIn(key, place, args, nil) })
	}
	return d.standIn(key, place, args, nil)
}

const spaceRemedy = "for a key and a value, put an ordinary space after the colon"

// lacksSpace spots wait:1s, which YAML reads as one word.
func lacksSpace(key *yaml.Node) bool {
	return key.Style == 0 && key.Tag != document.TagLeaf && strings.Contains(key.Value, ":")
}

// warnIfNearKind spares the likes of Idle and Flee, which are common names for leaves.
func (d *decoder) warnIfNearKind(key, args *yaml.Node, place role) {
	if key.Tag == document.TagLeaf || key.Value == "" {
		return
	}
	if lacksSpace(key) {
		d.Warnf(document.Of(key), "%q is assumed to be a leaf of the game; %s", key.Value, spaceRemedy)
		return
	}
	capitalised := unicode.IsUpper([]rune(key.Value)[0])
	kinds := d.catalog.names(place, func(p *prototype) bool {
		return p.builtIn && (!capitalised || args != nil && !p.part.Kind().NeedsWorld)
	})
	if nearest, ok := suggest.Nearest(key.Value, kinds); ok {
		d.Warnf(document.Of(key), "%q is assumed to be a leaf of the game; did you mean the kind %q?", key.Value, nearest)
	}
}

// expand copies a trusted leaf's arguments without aliases or comments, and
// checks the keys and expressions among them. At the top, expr is a parameter's name.
func (d *decoder) expand(n *yaml.Node, top bool) *yaml.Node {
	if !d.enter(n) {
		return &yaml.Node{}
	}
	defer d.leave()
	n = d.follow(n)
	if name, ok := keyName(n); ok && d.unit != nil {
		d.findKey(n, name)
	}
	if source := document.ExprIn(n); source != nil && len(n.Content) == 2 && d.unit != nil {
		if !top {
			d.expression(source, nil, &params.Field{})
			return document.Put(nowhere.Map(), document.ExprKey, text(d.follow(source).Value))
		}
		if name, ok := keyName(d.follow(source)); ok && exprRemedy(name) != "" && d.keysOf(d.unit.Def)["$"+name] == nil {
			d.errorf(n, "here expr is read as the name of a parameter; put the expression under its parameter's name, or in a list, as in [{expr: ...}]")
			return &yaml.Node{}
		}
	}
	expanded := &yaml.Node{Kind: n.Kind, Tag: n.Tag, Value: n.Value}
	if document.IsNull(n) {
		expanded.Value = "null"
	}
	if n.Kind == yaml.MappingNode {
		pairs, _ := d.pairs(n, "the parameters")
		for _, p := range pairs {
			expanded.Content = append(expanded.Content, text(p.key.Value), d.expand(p.value, false))
		}
		return expanded
	}
	for _, item := range n.Content {
		expanded.Content = append(expanded.Content, d.expand(item, false))
	}
	return expanded
}

// trusted is a leaf that runs a stand-in. It remembers what the file said, for the writer.
type trusted struct {
	name     string
	args     *yaml.Node
	replaced ai.Part // a stock kind that needs a world; it is checked but never run
	standIn  ai.Part
}

func (t *trusted) Kind() ai.Kind       { return ai.Kind{Name: t.name} }
func (t *trusted) asTrusted() *trusted { return t }

type (
	trustedNode       struct{ trusted }
	trustedPerception struct{ trustedNode }
	trustedFactor     struct{ trusted }
	trustedTargets    struct{ trusted }
	trustedPoints     struct{ trusted }
)

func (*trustedPerception) IsPerception() {}

func (t *trustedNode) Build(b *ai.Builder) ai.Runner {
	if t.replaced != nil {
		b.Child(t.replaced.(ai.Node))
	}
	return t.standIn.(ai.Node).Build(b)
}

func (t *trustedFactor) BuildFactor(b *ai.Builder) ai.Scorer {
	if t.replaced != nil {
		b.Gauge(t.replaced.(ai.Factor))
	}
	return t.standIn.(ai.Factor).BuildFactor(b)
}

func (t *trustedTargets) BuildTargets(b *ai.Builder) ai.ListFunc {
	if t.replaced != nil {
		b.Lister(t.replaced.(ai.Targets))
	}
	return oneTarget
}

func (t *trustedPoints) BuildPoints(b *ai.Builder) ai.PointsFunc {
	if t.replaced != nil {
		b.Sampler(t.replaced.(ai.Points))
	}
	return noPoints
}

func noPoints(_ *ai.Context, list []ai.Point) []ai.Point { return list }

// oneTarget stands in for any list, so that an option over it is scored once.
func oneTarget(c *ai.Context, list []ai.Entity) []ai.Entity { return append(list, c.Entity()) }

// spared reports whether the stand-ins ask for a stock kind itself, although it needs a world.
func (d *decoder) spared(part ai.Part) bool {
	standIns, ok := d.catalog.StandIns.(interface{ Spares(kind string) bool })
	return ok && standIns.Spares(part.Kind().Name)
}

func (d *decoder) standIn(key *yaml.Node, place role, args *yaml.Node, replaced ai.Part) (part ai.Part) {
	name, standIns := key.Value, d.catalog.StandIns
	switch place {
	case asNode:
		part = &trustedNode{trusted{name, args, replaced, standIns.Action(name)}}
	case asPerception:
		part = &trustedPerception{trustedNode{trusted{name, args, replaced, standIns.Perception(name)}}}
	case asTargets:
		part = &trustedTargets{trusted{name, args, replaced, nil}}
	case asPoints:
		part = &trustedPoints{trusted{name, args, replaced, nil}}
	default:
		part = &trustedFactor{trusted{name, args, replaced, standIns.Factor(name)}}
	}
	d.places[part] = d.Place(document.Of(key))
	return part
}
