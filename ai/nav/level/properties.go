package level

import (
	"fmt"
	"maps"
	"slices"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav/internal/levelfile"
)

// Properties are Tiled's custom properties or LDtk's fields. A value is a string, a bool, an int, a
// float64, an [ai.Vec2] in the level's units, an *[Object], a [Ref], nested Properties, or a []any of
// those. Colours, files and enums are strings. A field or a reference that is not set is left out.
type Properties map[string]any

// Ref refers to an object that is not in this level.
type Ref struct {
	Level string // the LDtk level that has it, or "" if it is nowhere
	ID    string
}

// Get returns a property of some type. An int will do for a float64.
// If there is no such property, the error lists those that there are.
func Get[T any](p Properties, name string) (T, error) {
	value, has := p[name]
	result, ok := value.(T)
	if number, isInt := value.(int); isInt && !ok {
		result, ok = any(float64(number)).(T)
	}
	switch {
	case !has:
		return result, fmt.Errorf("there is no property %q; %s", name, levelfile.Choices(name, slices.Sorted(maps.Keys(p))))
	case !ok:
		return result, fmt.Errorf("the property %q is %s; give it a type that is read as %T", name, describe(value), result)
	}
	return result, nil
}

func describe(value any) string {
	switch value := value.(type) {
	case string:
		return fmt.Sprintf("%.80q", value)
	case *Object:
		return "a reference to " + value.String()
	case Ref:
		return "a reference"
	case ai.Vec2:
		return "a point"
	case []any:
		return "a list"
	case Properties:
		return "a class"
	}
	return fmt.Sprint(value)
}
