package api

import (
	"fmt"
	"go/types"
	"iter"
	"strings"
)

// spell writes a type without the names that callers cannot rely on: those of
// our aliases, of parameters and of type parameters. It lists the module's types that it meets.
func (l *listing) spell(t types.Type) string {
	switch t := t.(type) {
	case *types.Alias:
		if pkg := t.Obj().Pkg(); pkg != nil && !strings.HasPrefix(pkg.Path(), l.module) {
			return l.named(t.Obj(), t.TypeArgs()) // what it stands for may be internal to that module
		}
		return l.spell(t.Rhs())
	case *types.Named:
		return l.named(t.Obj(), t.TypeArgs())
	case *types.TypeParam:
		return fmt.Sprintf("$%d", t.Index())
	case *types.Pointer:
		return "*" + l.spell(t.Elem())
	case *types.Slice:
		return "[]" + l.spell(t.Elem())
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), l.spell(t.Elem()))
	case *types.Map:
		return fmt.Sprintf("map[%s]%s", l.spell(t.Key()), l.spell(t.Elem()))
	case *types.Chan:
		return [...]string{types.SendRecv: "chan ", types.SendOnly: "chan<- ", types.RecvOnly: "<-chan "}[t.Dir()] + l.spell(t.Elem())
	case *types.Signature:
		return "func" + l.signature(t)
	case *types.Struct:
		return "struct{" + join(t.Fields(), "; ", func(f *types.Var) string { return f.Name() + " " + l.spell(f.Type()) }) + "}"
	case *types.Interface:
		return l.iface(t)
	default:
		return t.String()
	}
}

func (l *listing) named(object *types.TypeName, args *types.TypeList) string {
	name := object.Name()
	if pkg := object.Pkg(); pkg != nil {
		path, ours := strings.CutPrefix(pkg.Path(), l.module)
		if name = path + "." + name; ours {
			l.typeName(object)
		}
	}
	if args.Len() > 0 {
		name += "[" + join(args.Types(), ", ", l.spell) + "]"
	}
	return name
}

func (l *listing) iface(t *types.Interface) string {
	if t.Empty() {
		return "any"
	}
	var members []string
	for m := range t.Methods() {
		members = append(members, m.Name()+l.signature(m.Signature()))
	}
	if !t.IsMethodSet() {
		members = append(members, join(t.EmbeddedTypes(), "; ", l.spell))
	}
	return "interface{" + strings.Join(members, "; ") + "}"
}

func (l *listing) signature(s *types.Signature) string {
	text := "(" + join(s.Params().Variables(), ", ", func(v *types.Var) string {
		if s.Variadic() && v == s.Params().At(s.Params().Len()-1) {
			return "..." + strings.TrimPrefix(l.spell(v.Type()), "[]")
		}
		return l.spell(v.Type())
	}) + ")"
	results := join(s.Results().Variables(), ", ", func(v *types.Var) string { return l.spell(v.Type()) })
	if s.Results().Len() > 1 {
		results = "(" + results + ")"
	}
	return strings.TrimSpace(text + " " + results)
}

func (l *listing) typeParams(params *types.TypeParamList) string {
	if params.Len() == 0 {
		return ""
	}
	return "[" + join(params.TypeParams(), ", ", func(p *types.TypeParam) string { return l.spell(p) + " " + l.spell(p.Constraint()) }) + "]"
}

func join[T any](items iter.Seq[T], separator string, spell func(T) string) string {
	var parts []string
	for item := range items {
		parts = append(parts, spell(item))
	}
	return strings.Join(parts, separator)
}
