package ldtk

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav"
	"github.com/ebimiso/ebimiso/ai/nav/internal/levelfile"
	"github.com/ebimiso/ebimiso/ai/nav/level"
)

func (r *reader) readEntity(e entity, layer *level.Layer) (err error) {
	if err := r.Spend(levelfile.Objects, 1); err != nil {
		return err
	}
	o := r.byIID[e.IID]
	if e.IID == "" || o.Layer != nil { // old files have no iids
		o, e.IID = new(level.Object), strconv.Itoa(len(r.level.Objects)+1)
	}
	size := ai.Vec2{X: e.Width, Y: e.Height}
	corner := layer.Offset.Add(ai.Vec2{X: e.Px[0] - e.Pivot[0]*size.X, Y: e.Px[1] - e.Pivot[1]*size.Y})
	*o = level.Object{
		ID: e.IID, Class: e.Identifier, Tags: e.Tags, Layer: layer,
		At: corner.Add(size.Scale(0.5)), Size: size, Shape: nav.Rect(corner, corner.Add(size)),
	}
	if size.X <= 0 || size.Y <= 0 {
		o.Shape = nav.Circle(o.At, 0)
	} else if r.isRound[o.Class] {
		o.Shape = nav.Ellipse(o.At, size.Scale(0.5))
	}
	if err := r.Spend(levelfile.Points, len(o.Shape.Points)); err != nil {
		return err
	}
	o.Properties, err = r.properties(e.FieldInstances, layer)
	for _, key := range []string{"Name", "name"} {
		if name, ok := o.Properties[key].(string); ok {
			o.Name = name
		}
	}
	layer.Objects, r.level.Objects = append(layer.Objects, o), append(r.level.Objects, o)
	return err
}

// properties takes points to be cells of a layer.
func (r *reader) properties(fields []field, layer *level.Layer) (level.Properties, error) {
	if len(fields) == 0 {
		return nil, nil
	}
	properties := level.Properties{}
	for _, f := range fields {
		if value := r.value(f.Value, strings.TrimSuffix(strings.TrimPrefix(f.Type, "Array<"), ">"), layer); value != nil {
			properties[f.Identifier] = value
		}
	}
	return properties, r.Spend(levelfile.Properties, len(fields))
}

// value converts a field's value, or that of each item of a list.
func (r *reader) value(value any, kind string, layer *level.Layer) any {
	switch value := value.(type) {
	case float64:
		if kind != "Float" {
			return levelfile.Number(value)
		}
	case []any:
		list := []any{}
		for _, item := range value {
			if item != nil {
				list = append(list, r.value(item, kind, layer))
			}
		}
		return list
	case map[string]any:
		x, hasX := value["cx"].(float64)
		y, hasY := value["cy"].(float64)
		iid, _ := value["entityIid"].(string)
		levelIID, _ := value["levelIid"].(string)
		switch {
		case kind == "Point" && hasX && hasY:
			return ai.Vec2{X: x + 0.5, Y: y + 0.5}.Scale(layer.TileSize.X).Add(layer.Offset)
		case kind == "EntityRef" && iid != "" && r.byIID[iid] != nil:
			return r.byIID[iid]
		case kind == "EntityRef" && r.nameOf[levelIID] == r.level.Name:
			return level.Ref{ID: iid}
		case kind == "EntityRef":
			return level.Ref{Level: r.nameOf[levelIID], ID: iid}
		}
		members := level.Properties{}
		for name, member := range value {
			if member != nil {
				members[name] = r.value(member, "", layer)
			}
		}
		return members
	}
	return value
}

const maxCustomData = 1 << 16

// customData reads a tile's text as a JSON object, or as lines such as "cost: 3" or "cost=3". A word alone
// is true. The text itself is the property "data", unless it has one of that name.
func (r *reader) customData(text string) (level.Properties, error) {
	if len(text) > maxCustomData {
		return nil, fmt.Errorf("its custom data is longer than %d bytes; shorten it", maxCustomData)
	}
	properties := level.Properties{"data": text}
	var members map[string]any
	if json.Unmarshal([]byte(text), &members) != nil {
		members = map[string]any{}
		for line := range strings.Lines(text) {
			name, value, has := strings.Cut(strings.Replace(line, ":", "=", 1), "=")
			if name = strings.TrimFunc(name, isPadding); has {
				members[name] = scalar(strings.TrimFunc(line[len(line)-len(value):], isPadding))
			} else if name != "" {
				members[name] = true
			}
		}
	}
	for name, member := range members {
		if member != nil {
			properties[name] = r.value(member, "", nil)
		}
	}
	return properties, r.Spend(levelfile.Properties, len(properties)+len(text)/16)
}

// isPadding lets JSON that is not quite right be read as lines.
func isPadding(c rune) bool { return unicode.IsSpace(c) || strings.ContainsRune(`"{},`, c) }

// scalar returns a number, true or false if the text is one.
func scalar(text string) (value any) {
	if json.Unmarshal([]byte(text), &value) != nil {
		return text
	}
	return value
}
