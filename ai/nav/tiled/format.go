package tiled

import (
	"cmp"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"strconv"
	"strings"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav/internal/levelfile"
)

// These types hold a file as it is written. Tiled's XML and JSON are so alike that one set serves both.

// A file's kind is its XMLName, or in JSON its Type.
type document interface{ kind() string }

func (f *mapFile) kind() string      { return cmp.Or(f.XMLName.Local, f.Type) }
func (f *tilesetFile) kind() string  { return cmp.Or(f.XMLName.Local, f.Type) }
func (f *templateFile) kind() string { return cmp.Or(f.XMLName.Local, f.Type) }

type mapFile struct {
	XMLName       xml.Name      `json:"-"`
	Type          string        `xml:"-"`
	Orientation   string        `xml:"orientation,attr"`
	RenderOrder   string        `xml:"renderorder,attr"`
	Width         int           `xml:"width,attr"`
	Height        int           `xml:"height,attr"`
	TileWidth     float64       `xml:"tilewidth,attr"`
	TileHeight    float64       `xml:"tileheight,attr"`
	Infinite      flag          `xml:"infinite,attr"`
	HexSideLength float64       `xml:"hexsidelength,attr"`
	StaggerAxis   string        `xml:"staggeraxis,attr"`
	StaggerIndex  string        `xml:"staggerindex,attr"`
	Properties    propertyList  `xml:"properties>property"`
	Tilesets      []tilesetFile `xml:"tileset"`
	Editor        struct{}      `xml:"editorsettings" json:"-"`
	Layers        []layerEntry  `xml:",any"`
}

type layerEntry struct {
	XMLName    xml.Name      `json:"-"`
	Type       string        `xml:"-"`
	Name       string        `xml:"name,attr"`
	Class      string        `xml:"class,attr"`
	X          int           `xml:"x,attr"` // in cells; only old files have them
	Y          int           `xml:"y,attr"`
	Width      int           `xml:"width,attr"`
	Height     int           `xml:"height,attr"`
	OffsetX    float64       `xml:"offsetx,attr"`
	OffsetY    float64       `xml:"offsety,attr"`
	ParallaxX  *float64      `xml:"parallaxx,attr"`
	ParallaxY  *float64      `xml:"parallaxy,attr"`
	Opacity    *float64      `xml:"opacity,attr"`
	Visible    *flag         `xml:"visible,attr"`
	Properties propertyList  `xml:"properties>property"`
	Objects    []objectEntry `xml:"object"`
	Image      picture       `xml:"image"`
	Layers     []layerEntry  `xml:",any"`

	XMLData     *xmlData        `xml:"data" json:"-"`
	Encoding    string          `xml:"-"`
	Compression string          `xml:"-"`
	Data        json.RawMessage `xml:"-"`
	Chunks      []chunk         `xml:"-"`
}

type xmlData struct {
	Encoding    string  `xml:"encoding,attr"`
	Compression string  `xml:"compression,attr"`
	Chunks      []chunk `xml:"chunk"`
	chunk
}

// chunk is a rectangle of cells.
type chunk struct {
	X      int             `xml:"x,attr"`
	Y      int             `xml:"y,attr"`
	Width  int             `xml:"width,attr"`
	Height int             `xml:"height,attr"`
	Data   json.RawMessage `xml:"-"`
	Text   string          `xml:",chardata" json:"-"`
	Tiles  []struct {
		GID uint32 `xml:"gid,attr"`
	} `xml:"tile" json:"-"`
}

// objectEntry has nil for what it leaves to its template.
type objectEntry struct {
	ID         int          `xml:"id,attr"`
	Template   string       `xml:"template,attr"`
	Name       *string      `xml:"name,attr"`
	Type       string       `xml:"type,attr"`
	Class      string       `xml:"class,attr"` // as Tiled 1.9 alone calls it
	X          float64      `xml:"x,attr"`
	Y          float64      `xml:"y,attr"`
	Width      *float64     `xml:"width,attr"`
	Height     *float64     `xml:"height,attr"`
	Rotation   *float64     `xml:"rotation,attr"`
	GID        uint32       `xml:"gid,attr"`
	Properties propertyList `xml:"properties>property"`
	Point      marker       `xml:"point"`
	Ellipse    marker       `xml:"ellipse"`
	Capsule    marker       `xml:"capsule"`
	Polygon    *pointList   `xml:"polygon"`
	Polyline   *pointList   `xml:"polyline"`
	Text       *struct {
		Text string `xml:",chardata"`
	} `xml:"text"`
	Unknown *struct{ XMLName xml.Name } `xml:",any" json:"-"`
}

type templateFile struct {
	XMLName xml.Name     `json:"-"`
	Type    string       `xml:"-"`
	Tileset *tilesetFile `xml:"tileset"`
	Object  *objectEntry `xml:"object"`
}

type tilesetFile struct {
	XMLName         xml.Name `json:"-"`
	Type            string   `xml:"-"`
	FirstGID        uint32   `xml:"firstgid,attr"`
	Source          string   `xml:"source,attr"`
	Name            string   `xml:"name,attr"`
	TileWidth       int      `xml:"tilewidth,attr"`
	TileHeight      int      `xml:"tileheight,attr"`
	Spacing         int      `xml:"spacing,attr"`
	Margin          int      `xml:"margin,attr"`
	Columns         int      `xml:"columns,attr"`
	ObjectAlignment string   `xml:"objectalignment,attr"`
	TileRenderSize  string   `xml:"tilerendersize,attr"`
	FillMode        string   `xml:"fillmode,attr"`
	Image           picture  `xml:"image"`
	ImageWidth      int      `xml:"-"`
	TileOffset      struct {
		X float64 `xml:"x,attr"`
		Y float64 `xml:"y,attr"`
	} `xml:"tileoffset"`
	Grid struct {
		Orientation string  `xml:"orientation,attr"`
		Width       float64 `xml:"width,attr"`
		Height      float64 `xml:"height,attr"`
	} `xml:"grid"`
	Properties     propertyList         `xml:"properties>property"`
	Tiles          tileList             `xml:"tile"`
	TileProperties map[int]propertyList `xml:"-"` // in JSON before Tiled 1.2
}

type tileEntry struct {
	ID          int          `xml:"id,attr"`
	Type        string       `xml:"type,attr"`
	Class       string       `xml:"class,attr"`
	X           int          `xml:"x,attr"`
	Y           int          `xml:"y,attr"`
	Width       int          `xml:"width,attr"`
	Height      int          `xml:"height,attr"`
	Image       picture      `xml:"image"`
	ImageWidth  int          `xml:"-"`
	ImageHeight int          `xml:"-"`
	Properties  propertyList `xml:"properties>property"`
	ObjectGroup *layerEntry  `xml:"objectgroup"`
}

// tileList was a JSON object, by ID, before Tiled 1.2.
type tileList []tileEntry

func (list *tileList) UnmarshalJSON(data []byte) error {
	if data[0] != '{' {
		return levelfile.Part("tiles", data, (*[]tileEntry)(list))
	}
	var byID map[int]tileEntry
	err := levelfile.Part("tiles", data, &byID)
	for id, tile := range byID {
		tile.ID = id
		*list = append(*list, tile)
	}
	return err
}

// picture is an element in XML, and a path in JSON.
type picture struct {
	Source string `xml:"source,attr"`
	Width  int    `xml:"width,attr"`
	Height int    `xml:"height,attr"`
}

func (p *picture) UnmarshalJSON(data []byte) error {
	return levelfile.Part("image", data, &p.Source)
}

// flag is 1 or 0 in XML, and in the JSON of some versions.
type flag bool

func (f *flag) UnmarshalJSON(data []byte) error {
	value, err := strconv.ParseBool(string(data))
	if *f = flag(value); err != nil && string(data) != "null" {
		return fmt.Errorf("found %.40s where true or false is expected", data)
	}
	return nil
}

// marker is an empty element in XML, and true in JSON.
type marker bool

func (m *marker) UnmarshalXML(d *xml.Decoder, _ xml.StartElement) error {
	*m = true
	return d.Skip()
}

type pointList []ai.Vec2

func (list *pointList) UnmarshalXML(d *xml.Decoder, start xml.StartElement) error {
	var element struct {
		Points string `xml:"points,attr"`
	}
	if err := d.DecodeElement(&element, &start); err != nil {
		return err
	}
	for pair := range strings.FieldsSeq(element.Points) {
		left, right, _ := strings.Cut(pair, ",")
		x, errX := strconv.ParseFloat(left, 64)
		y, errY := strconv.ParseFloat(right, 64)
		if errX != nil || errY != nil {
			return fmt.Errorf("%.40q is not a point; write two numbers, such as 16,-2.5", pair)
		}
		*list = append(*list, ai.Vec2{X: x, Y: y})
	}
	return nil
}

// or returns the value of a field, or what it means to leave it out.
func or[T any](field *T, usual T) T {
	if field == nil {
		return usual
	}
	return *field
}
