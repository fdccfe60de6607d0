package native

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/ebimiso/ebimiso/internal/document"
	"github.com/ebimiso/ebimiso/internal/params"
)

var durationType = reflect.TypeFor[time.Duration]()

// scalar reads a single value by the type that is wanted, not by how it is
// written, so that "3" is 3 and 3 is "3".
func (d *decoder) scalar(n *yaml.Node, v reflect.Value, field *params.Field) bool {
	text, ok := d.text(n, field.Name)
	if !ok {
		if v.Kind() == reflect.String {
			v.SetString("?") // so that its kind does not go on to miss it
		}
		return false
	}
	if i := slices.IndexFunc(field.Choices, func(choice string) bool { return strings.EqualFold(choice, strings.TrimSpace(text)) }); i >= 0 {
		text = field.Choices[i]
	} else if len(field.Choices) > 0 {
		d.errorf(n, "%s is %s; use one of: %s", field.Name, quote(text), strings.Join(field.Choices, ", "))
		return false
	}
	name, isKey := keyName(d.follow(n))
	if !isKey {
		text = strings.TrimPrefix(text, "$")
	}
	err := document.ParseScalar(text, v)
	if isKey && (err != nil || d.unit != nil && d.keysOf(d.unit.Def)["$"+name] != nil) {
		err = errors.New("it cannot come from a key, so give a constant")
	}
	if err != nil {
		d.errorf(n, "%s is %s; %v", field.Name, quote(text), err)
	}
	return err == nil
}
