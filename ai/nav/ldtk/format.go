package ldtk

// These types hold the parts of a file that matter here, as they are written.

type project struct {
	world
	DefaultGridSize int
	Worlds          []world
	LayerInstances  []struct{} // only a level's own file has them
	Defs            struct {
		Layers   []layerDef
		Tilesets []tilesetDef
		Entities []struct {
			Identifier, RenderMode string
			Tags                   []string
		}
	}
}

type world struct {
	Identifier  string
	WorldLayout string
	Levels      []levelEntry
}

type layerDef struct {
	UID                              int
	ParallaxFactorX, ParallaxFactorY float64
	TilePivotX, TilePivotY           float64
	IntGridValues                    []struct {
		Value      int
		Identifier string
		GroupUID   int
	}
	IntGridValuesGroups []struct {
		UID        int
		Identifier string
	}
}

type tilesetDef struct {
	UID                            int
	Identifier, RelPath            string
	TileGridSize, Spacing, Padding int
	Columns                        int `json:"__cWid"`
	EnumTags                       []struct {
		EnumValueID string
		TileIDs     []int
	}
	CustomData []struct {
		TileID int
		Data   string
	}
}

type levelEntry struct {
	Identifier, IID string
	WorldX, WorldY  float64
	PxWid, PxHei    int
	ExternalRelPath string
	FieldInstances  []field
	LayerInstances  []layerEntry
}

type layerEntry struct {
	Identifier  string   `json:"__identifier"`
	Type        string   `json:"__type"`
	Width       int      `json:"__cWid"`
	Height      int      `json:"__cHei"`
	GridSize    float64  `json:"__gridSize"`
	Opacity     *float64 `json:"__opacity"`
	OffsetX     float64  `json:"__pxTotalOffsetX"`
	OffsetY     float64  `json:"__pxTotalOffsetY"`
	TilesetUID  int      `json:"__tilesetDefUid"`
	LayerDefUID int
	Visible     *bool

	IntGridCSV                []int32
	AutoLayerTiles, GridTiles []tileEntry
	EntityInstances           []entity
}

type tileEntry struct {
	Px   [2]float64
	ID   int `json:"t"`
	Flip int `json:"f"`
}

type entity struct {
	Identifier     string     `json:"__identifier"`
	Pivot          [2]float64 `json:"__pivot"`
	Tags           []string   `json:"__tags"`
	IID            string
	Px             [2]float64
	Width, Height  float64
	FieldInstances []field
}

type field struct {
	Identifier string `json:"__identifier"`
	Type       string `json:"__type"`
	Value      any    `json:"__value"`
}

// bulk lists the keys of lists of plain numbers.
var bulk = []string{"intGridCsv", "px", "src", "d", "__grid", "__pivot", "tileIds", "pattern"}
