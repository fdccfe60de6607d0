package api

import (
	"fmt"
	"go/types"
	"reflect"
	"slices"
	"strings"
)

// A listing describes packages as facts, one to a line, chosen so that a
// compatible change only adds lines and any other takes one away.
type listing struct {
	module string // with a final slash
	lines  []string
	seen   map[*types.TypeName]bool
}

// describe lists what a module's public packages export, and the hidden types that they hand out.
func describe(module string, public []*types.Package) []string {
	l := listing{module: module + "/", seen: map[*types.TypeName]bool{}}
	for _, pkg := range public {
		l.add(pkg, "package %s", pkg.Name())
		for _, name := range pkg.Scope().Names() {
			if object := pkg.Scope().Lookup(name); object.Exported() {
				l.object(object)
			}
		}
	}
	return l.lines
}

func (l *listing) add(pkg *types.Package, format string, args ...any) {
	line := strings.TrimPrefix(pkg.Path(), l.module) + ": " + fmt.Sprintf(format, args...)
	l.lines = append(l.lines, line)
}

func (l *listing) object(object types.Object) {
	pkg, name := object.Pkg(), object.Name()
	switch object := object.(type) {
	case *types.Const:
		l.add(pkg, "const %s %s = %s", name, l.spell(object.Type()), object.Val().ExactString())
	case *types.Var:
		l.add(pkg, "var %s %s", name, l.spell(object.Type()))
	case *types.Func:
		l.add(pkg, "func %s%s%s", name, l.typeParams(object.Signature().TypeParams()), l.signature(object.Signature()))
	case *types.TypeName:
		l.typeName(object)
	}
}

func (l *listing) typeName(object *types.TypeName) {
	if l.seen[object] {
		return
	}
	l.seen[object] = true
	pkg, name := object.Pkg(), object.Name()
	if alias, ok := object.Type().(*types.Alias); ok {
		l.add(pkg, "type %s%s = %s", name, l.typeParams(alias.TypeParams()), l.spell(alias))
		return
	}
	named := object.Type().(*types.Named)
	head := name + l.typeParams(named.TypeParams())
	switch under := named.Underlying().(type) {
	case *types.Struct:
		l.add(pkg, "type %s struct", head)
		if types.Comparable(named) {
			l.add(pkg, "type %s is comparable", name)
		}
		l.fields(named, under, map[*types.Struct]bool{})
	case *types.Interface:
		// Users may implement an open interface, so one line has all its methods.
		if slices.ContainsFunc(slices.Collect(under.Methods()), func(m *types.Func) bool { return !m.Exported() }) {
			l.add(pkg, "type %s sealed interface", head)
			break
		}
		l.add(pkg, "type %s %s", head, l.spell(under))
		return
	default:
		l.add(pkg, "type %s %s", head, l.spell(under))
	}
	l.methods(named)
}

// fields lists the fields that owner has from s, which is its own struct or one embedded in it.
func (l *listing) fields(owner *types.Named, s *types.Struct, visited map[*types.Struct]bool) {
	if visited[s] {
		return
	}
	visited[s] = true
	for i := range s.NumFields() {
		field := s.Field(i)
		if found, _, _ := types.LookupFieldOrMethod(owner, true, nil, field.Name()); found == field {
			fact := l.spell(field.Type())
			if s != owner.Underlying() {
				fact += ", promoted"
			}
			if key, ok := reflect.StructTag(s.Tag(i)).Lookup("json"); ok {
				fact += fmt.Sprintf(", json %q", key)
			}
			l.add(owner.Obj().Pkg(), "field %s.%s %s", owner.Obj().Name(), field.Name(), fact)
		}
		embedded := field.Type()
		if pointer, ok := embedded.(*types.Pointer); ok {
			embedded = pointer.Elem()
		}
		if inner, ok := embedded.Underlying().(*types.Struct); ok && field.Embedded() {
			l.fields(owner, inner, visited)
		}
	}
}

func (l *listing) methods(named *types.Named) {
	list := func(set *types.MethodSet, receiver string, except *types.MethodSet) {
		for selected := range set.Methods() {
			if m := selected.Obj(); m.Exported() && except.Lookup(nil, m.Name()) == nil {
				l.add(named.Obj().Pkg(), "method (%s) %s%s", receiver, m.Name(), l.signature(m.Type().(*types.Signature)))
			}
		}
	}
	ofValue := types.NewMethodSet(named)
	list(ofValue, named.Obj().Name(), &types.MethodSet{})
	list(types.NewMethodSet(types.NewPointer(named)), "*"+named.Obj().Name(), ofValue)
}
