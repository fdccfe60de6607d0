package tiled

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/ebimiso/ebimiso/ai/nav/internal/levelfile"
	"github.com/ebimiso/ebimiso/ai/nav/level"
)

// maxNumber is longer than any number, so that text that is far longer need not be read.
const maxNumber = 400

type property struct {
	Name  string `xml:"name,attr"`
	Type  string `xml:"type,attr"`
	Value any    `xml:"-"`

	Attribute *string      `xml:"value,attr" json:"-"`
	Text      string       `xml:",chardata" json:"-"` // of several lines
	Members   propertyList `xml:"properties>property" json:"-"`
	Items     propertyList `xml:"item" json:"-"`
}

// propertyList was a JSON object, by name, before Tiled 1.2.
type propertyList []property

func (list *propertyList) UnmarshalJSON(data []byte) error {
	if data[0] != '{' {
		return levelfile.Part("properties", data, (*[]property)(list))
	}
	var byName map[string]any
	err := levelfile.Part("properties", data, &byName)
	*list = membersOf(byName)
	return err
}

// membersOf is for JSON that does not give the types.
func membersOf(byName map[string]any) (list propertyList) {
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		list = append(list, property{Name: name, Value: byName[name]})
	}
	return list
}

// properties returns a list's values over some that are inherited.
func (r *reader) properties(inherited level.Properties, list propertyList) (level.Properties, error) {
	if len(inherited)+len(list) == 0 {
		return nil, nil
	}
	if err := r.Spend(levelfile.Properties, len(inherited)+len(list)); err != nil {
		return nil, err
	}
	properties := level.Properties{}
	maps.Copy(properties, inherited)
	for _, p := range list {
		value, err := r.value(p)
		if len(p.Name) > levelfile.MaxName {
			err = fmt.Errorf("its name is longer than %d bytes; shorten it", levelfile.MaxName)
		}
		if err != nil {
			return nil, fmt.Errorf("the property %.80q: %w", p.Name, err)
		}
		if properties[p.Name] = value; value == nil {
			delete(properties, p.Name)
		}
	}
	return properties, nil
}

func (r *reader) value(p property) (any, error) {
	text := or(p.Attribute, p.Text)
	switch value := p.Value.(type) {
	case string:
		text = value
	case bool:
		p.Type, text = cmp.Or(p.Type, "bool"), strconv.FormatBool(value)
	case float64:
		if p.Type == "" {
			return levelfile.Number(value), nil
		}
		text = strconv.FormatFloat(value, 'f', -1, 64)
	case map[string]any:
		p.Type, p.Members = "class", membersOf(value)
	case []any:
		p.Type = "list"
		for _, item := range value {
			fields, _ := item.(map[string]any)
			kind, _ := fields["type"].(string)
			p.Items = append(p.Items, property{Type: kind, Value: fields["value"]})
		}
	}
	switch p.Type {
	case "class":
		return r.properties(nil, p.Members)
	case "list":
		return r.list(p.Items)
	case "bool", "int", "float", "object":
		if len(text) > maxNumber {
			text = text[:maxNumber] + "…"
		}
		return r.scalar(p.Type, cmp.Or(strings.TrimSpace(text), "0"))
	}
	return text, nil
}

func (r *reader) list(items propertyList) (list []any, err error) {
	if err := r.Spend(levelfile.Properties, len(items)); err != nil {
		return nil, err
	}
	for _, item := range items {
		value, err := r.value(item)
		if err != nil {
			return nil, err
		}
		if value != nil {
			list = append(list, value)
		}
	}
	return list, nil
}

func (r *reader) scalar(kind, text string) (value any, err error) {
	switch kind {
	case "bool":
		value, err = strconv.ParseBool(text)
	case "float":
		value, err = strconv.ParseFloat(text, 64)
	default:
		value, err = strconv.Atoi(text)
	}
	switch id, _ := value.(int); {
	case err != nil:
		return nil, fmt.Errorf("%.80q is not of its type, %s; change one of them", text, kind)
	case kind != "object":
		return value, nil
	case id == 0:
		return nil, nil
	case r.byID[id] != nil:
		return r.byID[id], nil
	}
	return level.Ref{ID: text}, nil
}
