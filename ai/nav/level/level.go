// Package level holds what a level editor's file says, whatever its format, and builds a map
// from it. The packages ai/nav/tiled and ai/nav/ldtk read the files:
//
//	lvl, err := tiled.Load(files, "fort.tmx", level.Options{Walls: []string{"Walls"}})
//	brains := systems.NewBehaviours(ecs, systems.Options{Grid: lvl.Grid})
//
// The level's units are pixels, with Y downward, except in an [Isometric] level.
// docs/levels.md tells how to mark walls, ground and links in the editor.
package level

import (
	"image"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
)

// Level is a loaded level. It belongs to the caller, who may change it.
type Level struct {
	Grid *nav.Grid // nil if the level is [Hexagonal] or [Staggered]
	Map  nav.Map   // the grid, or else a *nav.Waypoints with one for each cell

	File string
	Name string // LDtk's identifier, or a Tiled file's name without its extension
	Layout
	InWorld    ai.Vec2 // where an LDtk level lies among the others. Its points do not include this.
	Properties Properties
	Layers     []*Layer  // from the bottom up; a group comes before its members
	Objects    []*Object // of all the layers, in their order
	Classes    []string  // those that the file declares, which options may name even if nothing here has them
}

// LayerKind is what a layer holds.
type LayerKind string

// The kinds of layer. Each can go before a name, as in "objects:islands", to say which layer is meant.
const (
	TileLayer    LayerKind = "tiles"
	IntGridLayer LayerKind = "intgrid"
	ObjectLayer  LayerKind = "objects"
	ImageLayer   LayerKind = "image"
	GroupLayer   LayerKind = "group"
)

// Layer is a layer, or a group of them. Its offset, opacity, hiding and parallax include those of its groups.
type Layer struct {
	Name, Class string
	Kind        LayerKind
	Group       *Layer // that it is in, or nil
	Properties  Properties

	TileSize ai.Vec2 // of its cells, in pixels
	Offset   ai.Vec2 // in pixels on the screen. The places of its tiles and objects include it.
	Opacity  float64
	Hidden   bool // which changes nothing for agents
	Parallax bool // it scrolls at a speed of its own, so it is scenery and lays no ground

	Tiles   []Placed // to draw, in this order
	Values  []Placed // the cells of an IntGrid that are not 0
	Objects []*Object
	Image   string // the path, in the file system, of an image layer's picture
}

// Tile is one tile of a tileset, or one value of an IntGrid. All its places share it.
type Tile struct {
	Tileset string // its name, or "" for a value
	ID      int    // in the tileset, or the value

	// Classes are Tiled's class or LDtk's enum tags. For an IntGrid value, the name of
	// its group comes first, followed by names such as "Collisions/2",
	// "Collisions/ladder" and "ladder".
	Classes    []string
	Properties Properties

	Image     string          // the path of its picture in the file system. Loading never opens it.
	Source    image.Rectangle // its part of that picture; empty if the file does not say
	Size      ai.Vec2         // as drawn in a layer
	Collision []*Object       // its collision shapes, in pixels from its top left corner
}

// Placed is a tile in a layer.
type Placed struct {
	*Tile
	Cell nav.Cell // as the editor numbers it
	At   ai.Vec2  // where on the screen the top left corner of its picture goes, once flipped
	Flip Flip
}

// Flip is a set of changes to a tile's picture.
type Flip uint8

// The flips, in the order in which to apply them.
const (
	FlipDiagonal Flip = 1 << iota // swaps X and Y
	FlipX                         // swaps left and right
	FlipY                         // swaps top and bottom
	Turn60                        // clockwise, in a hexagonal level
	Turn120
)

// Apply returns where a point of a picture of some size lies after the three flips. It leaves out the turns.
func (f Flip) Apply(p, size ai.Vec2) ai.Vec2 {
	if f&FlipDiagonal != 0 {
		p, size = ai.Vec2{X: p.Y, Y: p.X}, ai.Vec2{X: size.Y, Y: size.X}
	}
	if f&FlipX != 0 {
		p.X = size.X - p.X
	}
	if f&FlipY != 0 {
		p.Y = size.Y - p.Y
	}
	return p
}

// Object is a Tiled object or an LDtk entity. Its place and shape include its rotation and its layer's offset.
type Object struct {
	ID    string // Tiled's number or LDtk's iid
	Name  string // in LDtk, its field "name"
	Class string // in LDtk, its identifier
	Tags  []string
	Layer *Layer

	At         ai.Vec2   // its middle, or the start of a polyline
	Size       ai.Vec2   // before any rotation; zero for a point, a polyline or a polygon
	Rotation   float64   // in degrees, clockwise
	Shape      nav.Shape // closed if it is an area
	Properties Properties

	Tile      *Tile // that a Tiled tile object shows, or nil
	Flip      Flip
	Collision []*Object // that tile's collision shapes, where this object puts them
}
