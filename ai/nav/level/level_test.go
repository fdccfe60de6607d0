package level_test

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/ai/nav/level"
	"github.com/ebimiso/ebimiso/internal/test/leveltest"
)

type (
	props   = level.Properties
	options = level.Options
	grounds = map[string]nav.Ground
)

func v(x, y float64) ai.Vec2 { return ai.Vec2{X: x, Y: y} }

// strip returns a level of one row of four cells of 10.
func strip(layers ...*level.Layer) *level.Level {
	l := &level.Level{File: "a", Layout: level.Layout{Width: 4, Height: 1, TileSize: v(10, 10)}, Layers: layers}
	for _, layer := range layers {
		for _, o := range layer.Objects {
			l.Objects = append(l.Objects, o)
			o.ID, o.Layer = fmt.Sprint(len(l.Objects)), layer
		}
	}
	return l
}

func tiles(name string, row ...*level.Tile) *level.Layer {
	layer := &level.Layer{Name: name, Kind: level.TileLayer}
	for x, tile := range row {
		if tile != nil {
			layer.Tiles = append(layer.Tiles, level.Placed{Tile: tile, Cell: nav.Cell{X: x}, At: v(10*float64(x), 0)})
		}
	}
	return layer
}

func objects(name string, all ...*level.Object) *level.Layer {
	return &level.Layer{Name: name, Kind: level.ObjectLayer, Objects: all}
}

func tile(p props, classes ...string) *level.Tile {
	return &level.Tile{Properties: p, Classes: classes}
}

func box(left, right float64, p props) *level.Object {
	return &level.Object{At: v((left+right)/2, 5), Size: v(right-left, 10), Shape: nav.Rect(v(left, 0), v(right, 10)), Properties: p}
}

func point(name, class string, x float64, p props) *level.Object {
	return &level.Object{Name: name, Class: class, At: v(x, 5), Shape: nav.Circle(v(x, 5), 0), Properties: p}
}

func TestWhatLaysGround(t *testing.T) {
	plain, mud, solid, water := tile(nil), tile(props{"cost": 3}), tile(props{"Solid": "true"}), tile(nil, "water")
	shaped := func(p props) *level.Tile {
		return &level.Tile{Properties: p, Collision: []*level.Object{box(0, 5, nil)}}
	}
	hero := box(0, 20, nil)
	hero.Collision = []*level.Object{box(0, 5, nil)}
	group := &level.Layer{Name: "Marsh", Kind: level.GroupLayer, Properties: props{"cost": 5}}
	member, scenery := tiles("A", plain, mud), tiles("Sky", solid)
	member.Group, scenery.Parallax = group, true
	for _, c := range []struct {
		name    string
		level   *level.Level
		options options
		want    string
	}{
		{"properties", strip(tiles("A", mud, solid, tile(props{"blocked": true}), tile(props{"opaque": true}))), options{}, "3#~*"},
		{"usual names", strip(tiles("Collisions", plain, tile(nil, "Ladder"), tile(props{"ground": "Platform"}), tile(props{"solid": false}))), options{}, "#lp."},
		{"no usual names", strip(tiles("Walls", plain, solid)), options{Walls: []string{}}, ".#.."},
		{"a bridge", strip(tiles("A", solid, solid, solid), tiles("B", mud, plain, tile(props{"blocked": false, "cost": 0}))), options{}, "3##."},
		{"named walls win", strip(tiles("A", mud, water), tiles("B", mud, mud, mud)), options{Walls: []string{"A"}}, "##3."},
		{"but for a named class", strip(tiles("A", mud, water)), options{Walls: []string{"A"}, Grounds: grounds{"water": {}}}, "#w.."},
		{"named walls are whole", strip(tiles("A", shaped(nil))), options{Walls: []string{"A"}, CellSize: 5}, "##...... ##......"},
		{"collision shapes", strip(tiles("A", shaped(nil), shaped(props{"cost": 2}), shaped(props{"opaque": false}), shaped(props{"solid": false}))), options{CellSize: 5}, "#.2.~... #.2.~..."},
		{"a hero is no wall", strip(objects("A", hero)), options{}, "...."},
		{"a tree is its trunk", strip(objects("A", hero)), options{Walls: []string{"A"}}, "#..."},
		{"a puddle breaches nothing", strip(tiles("A", solid), objects("B", box(9, 20, props{"cost": 2}))), options{}, "#2.."},
		{"unless it says so", strip(tiles("A", solid), objects("B", box(9, 20, props{"cost": 2, "blocked": false}))), options{}, "22.."},
		{"a ground property", strip(tiles("A", tile(props{"ground": "Pit"}))), options{Grounds: grounds{"pit": {Blocked: true}}}, "~..."},
		{"a group", strip(group, member), options{}, "53.."},
		{"a named group", strip(group, member), options{Walls: []string{"Marsh"}}, "##.."},
		{"a class that a layer hides", strip(tiles("water", plain, water)), options{Walls: []string{"class:water"}}, ".#.."},
		{"scenery", strip(scenery, tiles("Roof", solid)), options{Ignore: []string{"Roof"}}, "...."},
		{"a prefix", strip(tiles("A", tile(props{"cost": "a coin", "navCost": 2}))), options{Prefix: "nav_"}, "2..."},
		{"a missing name", strip(tiles("Café", plain)), options{Walls: []string{"B", "Cafe\u0301"}, AllowMissing: true}, "#..."},
	} {
		if err := c.level.Build(c.options); err != nil {
			t.Errorf("%s: %v", c.name, err)
		} else if got := leveltest.Draw(c.level.Grid); got != c.want {
			t.Errorf("%s gives %s, want %s", c.name, got, c.want)
		}
	}
}

func TestLinks(t *testing.T) {
	end := point("", "", 35, nil)
	l := strip(
		objects("Links", point("up", "Stairs", 5, props{"other": end, "movers": "cat, dog", "behavior": "climb", "cost": "7"}), end, point("sign", "", 5, props{"link": false})),
		objects("A", point("twin", "pipe", 5, props{"to": v(15, 5), "watches": end}), point("twin", "pipe", 5, props{"to": end}), point("guard", "", 5, props{"to": end})))
	if err := l.Build(options{Links: []string{"pipe"}}); err != nil {
		t.Fatal(err)
	}
	want := map[string]nav.Link{
		"up":     {From: v(5, 5), To: v(35, 5), Kind: "stairs", Movers: []string{"cat", "dog"}, Behaviour: "climb", Cost: 7},
		"twin#4": {From: v(5, 5), To: v(15, 5), Kind: "pipe"},
		"twin#5": {From: v(5, 5), To: v(35, 5), Kind: "pipe"},
	}
	if got := maps.Collect(l.Grid.Links()); !reflect.DeepEqual(got, want) {
		t.Errorf("the links are %v", got)
	}
}

func TestWhatCannotBeBuiltIsExplained(t *testing.T) {
	link := func(p props) *level.Level {
		return strip(tiles("Walls", nil, tile(nil)), objects("A", point("", "link", 5, p)))
	}
	for _, c := range []struct {
		level   *level.Level
		options options
		want    string
	}{
		{strip(tiles("Walls", tile(nil, "ice"))), options{Walls: []string{"wals"}}, `a: there is no layer or class "wals"; did you mean "Walls"? Use one of: "Walls", "ice"`},
		{strip(tiles("A"), objects("A"), objects("A")), options{Walls: []string{"A"}}, `3 layers are called "A"; use one of: "tiles:A", "objects:A#1", "objects:A#2"`},
		{strip(&level.Layer{Name: "A", Kind: level.ImageLayer}), options{Walls: []string{"A"}}, `layer "A" is an image`},
		{strip(&level.Layer{Name: "A", Parallax: true}), options{Walls: []string{"A"}}, `layer "A" has parallax`},
		{strip(tiles("A")), options{Grounds: grounds{"A": {Cost: 0.5}}}, `the ground "A": the cost is 0.5`},
		{strip(), options{CellSize: -1}, "the cell size is -1"},
		{strip(), options{CellSize: 0.001}, "a grid of 40000 by 10000"},
		{strip(objects("A", box(0, 5, props{"cost": 0.5}))), options{}, `layer "A": object 1: the property "cost" is 0.5; use a number from 1 to 1000000`},
		{strip(objects("A", box(0, 5, props{"blocked": "maybe"}))), options{}, `"blocked" is "maybe"; use true or false`},
		{link(nil), options{}, `object 1 ("link") is a link: it leads nowhere`},
		{link(props{"a": v(1, 1), "b": v(2, 2)}), options{}, "it could lead to its a or its b"},
		{link(props{"to": v(15, 5)}), options{}, "its end at 15, 5 is in a blocked cell"},
		{link(props{"to": v(-5, 5)}), options{}, "its end at -5, 5 is outside the level"},
		{link(props{"to": v(5, 5)}), options{}, "its two ends are the same point"},
		{link(props{"to": level.Ref{ID: "9"}}), options{}, "object 9, which is gone"},
		{link(props{"to": v(25, 5), "movers": "a,b,c,d,e,f,g,h,i"}), options{}, "at most 8 kinds of mover"},
	} {
		leveltest.Refused(t, c.level.Build(c.options), c.want)
	}
}

func TestLookupsListTheRightNames(t *testing.T) {
	l := strip(objects("A", point("start", "", 5, props{"hp": 3}), point("", "coin", 15, nil), point("", "coin", 25, nil)))
	refusal := func(_ any, err error) error { return err }
	leveltest.Refused(t, refusal(l.Point("strat")), `did you mean "start"? Use one of: "start", "coin"`)
	leveltest.Refused(t, refusal(l.Point("coin")), `2 objects are called "coin"; rename all but one, or use one of: "#2", "#3"`)
	leveltest.Refused(t, refusal(l.Route("start")), "is not a route")
	leveltest.Refused(t, refusal(l.Area("start")), "has no area")
	leveltest.Refused(t, refusal(l.Layer("Sky")), `use one of: "A"`)
	leveltest.Refused(t, refusal(level.Get[int](l.Objects[0].Properties, "speed")), `use one of: "hp"`)
	leveltest.Refused(t, refusal(level.Get[string](l.Objects[0].Properties, "hp")), `"hp" is 3`)
	at, _ := l.Point("#3")
	hp, _ := level.Get[float64](l.Objects[0].Properties, "hp")
	if at != v(25, 5) || hp != 3 || !slices.Equal(l.OfClass("coin"), l.Objects[1:]) {
		t.Errorf("found %v, %v and %v", at, hp, l.OfClass("coin"))
	}
}
