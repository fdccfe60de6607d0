package native

import (
	"reflect"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/internal/document"
	"github.com/ebimiso/ebimiso/internal/expr"
	"github.com/ebimiso/ebimiso/internal/params"
)

// exprSchema describes {expr: "..."} in the place of a value.
var exprSchema = schema{"type": "object", "properties": schema{document.ExprKey: textSchema}, "required": []string{document.ExprKey}, "additionalProperties": false}

// isExpr reports whether n is {expr: "..."}, and not a constant of a struct t that has a field of that name.
func isExpr(n *yaml.Node, t reflect.Type) bool {
	return document.ExprIn(n) != nil && !hasExprField(t)
}

func hasExprField(t reflect.Type) bool {
	for t != nil && t.Kind() == reflect.Slice && t.Elem() != t {
		t = t.Elem()
	}
	return t != nil && t.Kind() == reflect.Struct && params.Find(params.OfStruct(t), document.ExprKey) != nil
}

// exprOperand reads {expr: "..."}.
func (d *decoder) exprOperand(n *yaml.Node, t reflect.Type, field *params.Field) params.Operand {
	before := d.errors
	operand := d.expression(document.ExprIn(n), t, field)
	if d.errors == before {
		d.options(n, "an expression", []string{document.ExprKey})
	}
	return operand
}

// expression compiles the text in n, to give a t unless that is open. After an error the operand is empty.
func (d *decoder) expression(n *yaml.Node, t reflect.Type, field *params.Field) params.Operand {
	if n = d.follow(n); n.Kind != yaml.ScalarNode {
		d.errorf(n, "the expression is %s; put it in quotes", describe(n))
		return params.Operand{}
	}
	source, ok := d.text(n, "the expression")
	if !ok || !d.enter(n) {
		return params.Operand{}
	}
	defer d.leave()
	// A catalog lists a type of the game's by what it is made of, so there the type is not checked.
	if isOpen(t) || field.Of != "" && field.Of != params.TypeName(t) {
		t = nil
	}
	program := expr.Compile(source, t, d.keysOf(d.unit.Def), expr.Types{Vec2: vec2Type, Entity: reflect.TypeFor[ai.Entity]()})
	if err := program.Err(); err != nil {
		if !d.readsBrokenKey(source) {
			d.reportExpr(n, err)
		}
		return params.Operand{}
	}
	return params.Operand{Expr: program}
}

// readsBrokenKey reports whether an expression reads a key whose declaration was at fault, so that
// more messages would add nothing. It counts that as an error.
func (d *decoder) readsBrokenKey(source string) bool {
	for _, name := range expr.KeyNames(source) {
		if key := d.keysOf(d.unit.Def)["$"+name]; key != nil && key.Type == reflect.TypeFor[unknownType]() {
			d.errors++
			return true
		}
	}
	return false
}

// reportExpr places the error at the fault itself, unless the text is a block below its key.
func (d *decoder) reportExpr(n *yaml.Node, err *expr.Error) {
	at, remedy := *n, ""
	switch n.Style &^ yaml.TaggedStyle {
	case 0:
		at.Column += err.Column - 1
		if strings.Count(n.Value, "(") > strings.Count(n.Value, ")") {
			remedy = "; if it has a comma, put the whole expression in quotes"
		}
	case yaml.SingleQuotedStyle, yaml.DoubleQuotedStyle:
		at.Column += err.Column
	}
	d.errorf(&at, "%v%s", err, remedy)
}

// exprRemedy returns how to write text as an expression, if it looks like one, and otherwise "".
func exprRemedy(text string) string {
	if !strings.ContainsAny(text, "+*/%<>=( ") {
		return ""
	}
	return "for an expression, write {expr: " + quote(text) + "}"
}

// exprSource returns the text of a part that is an expression, or "".
func exprSource(part ai.Part) string {
	fields, owner := params.Of(part)
	if main := params.Main(fields); main != nil && main.Expr {
		if e := params.OperandIn(main.In(owner)).Expr; e != nil {
			return e.String()
		}
	}
	return ""
}

// expression writes an expression's text, alone or as {expr: "..."}, and notes its keys.
func (w *writer) expression(e params.Expr, field *params.Field) *yaml.Node {
	for _, key := range e.Keys() {
		w.key(key)
	}
	source := text(e.String())
	source.Style = yaml.DoubleQuotedStyle
	if field.Expr {
		return source
	}
	return document.Put(nowhere.Map(), document.ExprKey, source)
}
