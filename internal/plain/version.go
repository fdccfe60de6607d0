package plain

import (
	"fmt"
	"reflect"
	"strconv"
)

// VersionMark is the underlying type of ai.Versioned.
type VersionMark struct{ _ struct{ _ TransientMark } }

// migrator has the method of ai.Migrator.
type migrator interface {
	Migrate(version int, read func(old any) error) error
}

// versionOf returns the version of a struct whose first field is the mark, and 0 for any other type.
func versionOf(t reflect.Type) (version int, err error) {
	if t.Kind() != reflect.Struct || t.NumField() == 0 || !t.Field(0).Type.ConvertibleTo(reflect.TypeFor[VersionMark]()) {
		return 0, nil
	}
	tag, given := t.Field(0).Tag.Lookup("version")
	if !given {
		return 1, nil
	}
	if version, err = strconv.Atoi(tag); err != nil || version < 1 {
		return 1, fmt.Errorf("has the version %q in %s; use a whole number from 1", tag, t)
	}
	return version, nil
}

// Version returns the version under which values of t are saved.
func Version(t reflect.Type) int { return max(1, factsOf(t).version) }

// VersionPrefix is how a struct's layout begins. Version 1 has none, so marking a struct changes no layout.
func VersionPrefix(version int) string {
	if version <= 1 {
		return ""
	}
	return "v" + strconv.Itoa(version)
}

func migrates(t reflect.Type) bool {
	return reflect.PointerTo(t).Implements(reflect.TypeFor[migrator]())
}
