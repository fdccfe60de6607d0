package tree

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/ebimiso/ebimiso/editor/internal/kinds"
	"github.com/ebimiso/ebimiso/editor/internal/splice"
	"github.com/ebimiso/ebimiso/internal/document"
	"github.com/ebimiso/ebimiso/internal/expr"
)

func (n *node) set(values map[string]string) error {
	if n.repeats {
		return errors.New(n.kind.Summary)
	} else if n.head == "" && n.kind.Role != kinds.Group {
		return errors.New("that node has no kind; give it one first")
	}
	if n.kind.Arrow {
		values = redirect(values)
	}
	// The kind's own order, so that the same edit always gives the same text.
	names := slices.SortedFunc(maps.Keys(values), func(a, b string) int {
		if by := slices.Index(n.kind.Params, n.param(a)) - slices.Index(n.kind.Params, n.param(b)); by != 0 {
			return by
		}
		return strings.Compare(a, b)
	})
	for _, name := range names {
		p, text := n.param(name), strings.TrimSpace(values[name])
		if name == "name" {
			p = &kinds.Param{Type: "string"}
		}
		if p != nil && p.Holds != "" {
			return fmt.Errorf("%s holds nodes, and is not a setting", name)
		}
		value, err := n.typedValue(p, text)
		if err != nil {
			return err
		}
		if text == n.setting(name) {
			continue
		}
		if now := n.doc.At(n.path); now != nil && now.Kind == yaml.ScalarNode && n.shortFor() == name && text != "" && (n.kind.Short != "" || isNumber(text)) {
			n.doc.Set(n.path, value)
			continue
		}
		if err := n.spellOut(name); err != nil {
			return err
		}
		switch path := n.placeOf(name).path; {
		case text == "" && slices.Equal(path, n.path.To(n.head)):
			n.doc.Set(path, splice.Empty())
		case text == "":
			n.doc.Remove(path)
		case n.doc.At(path) == nil && (name == "name" || n.kind.Arrow && slices.Contains(destinations, name)):
			n.doc.Insert(n.path, 0, name, value)
		case n.doc.At(path) == nil && n.in == nil:
			n.insertAtTop(name, value)
		default:
			n.doc.Update(path, value)
		}
	}
	if slices.Contains(slices.Collect(maps.Values(values)), "") {
		n.shorten()
	}
	return nil
}

// insertAtTop adds an entry to a file or a graph, below only its format and id.
func (n *node) insertAtTop(name string, value splice.Value) {
	top := pairs(n.doc.At(n.path))
	if len(top) == 0 {
		n.doc.Set(n.path.To(name), value)
		return
	}
	i := slices.IndexFunc(append(top, setting{}), func(s setting) bool { return !slices.Contains([]string{"$schema", "format", "id"}, s.name) })
	n.doc.Insert(n.path, i, name, value)
}

// typedValue is valueOf, but where a key may stand it also takes an expression, with or without its {expr: ...}.
func (n *node) typedValue(p *kinds.Param, text string) (splice.Value, error) {
	if p != nil && !strings.Contains(p.Type, "key or ") {
		return valueOf(p, text)
	}
	if strings.HasPrefix(text, "{"+document.ExprKey+":") {
		return valueOf(nil, text)
	}
	isKey := strings.HasPrefix(text, "$") && n.scope().key(text[1:]) != nil
	if isKey || isText(p) || !expr.IsCalculation(text) {
		return valueOf(p, text)
	}
	return splice.Pair(document.ExprKey, splice.Text(text))
}

var decimalComma = regexp.MustCompile(`(\d),(\d)`)

// valueOf reads what was typed into a form. The brackets of a list or a mapping may be left out.
func valueOf(p *kinds.Param, text string) (splice.Value, error) {
	switch structured := text != "" && strings.ContainsRune(`[{"'`, rune(text[0])); {
	case !isText(p) && isNumber(text) && text[0] != '$' && p != nil && strings.HasSuffix(p.Type, "any"):
		// It is parsed, so that JSON gets .5 as a number.
	case isText(p), !structured && (p == nil || text == "" || text[0] == '$' && !strings.Contains(text, ",")):
		return splice.Text(text), nil
	case structured:
	case p.Is("single") && decimalComma.MatchString(text) && !strings.HasSuffix(p.Type, "string"):
		return splice.Value{}, fmt.Errorf("the comma in %s is ambiguous; write %s for one number, or %s for two",
			text, decimalComma.ReplaceAllString(text, "$1.$2"), decimalComma.ReplaceAllString(text, "$1, $2"))
	case p.Type == "key or any" && p.Like == "" && isPoint(text):
		text = "[" + text + "]"
	case p.Type == "bindings" || p.Type == "mapping":
		text = "{" + text + "}"
	case p.Is("single") && !strings.Contains(text, ","), !strings.Contains(p.Type, " of ") && !strings.HasSuffix(p.Type, "vec2"):
		return splice.Text(text), nil
	default:
		text = "[" + text + "]"
	}
	value, err := splice.Parse(text)
	if err != nil {
		return value, fmt.Errorf("%s cannot be read; check its brackets, commas and quotes", text)
	}
	return value, nil
}

// isPoint reports whether text is two numbers with a comma between them.
func isPoint(text string) bool {
	x, y, _ := strings.Cut(text, ",")
	return isNumber(x) && isNumber(y) && !strings.Contains(text, "$")
}

// spellOut turns a short way of writing a node into one with room for a parameter.
func (n *node) spellOut(name string) error {
	d := n.doc
	if value := d.At(n.path); value != nil && value.Kind == yaml.ScalarNode && !document.IsNull(value) {
		if value.Anchor != "" {
			return fmt.Errorf("&%s marks this node for others to repeat; change it in the text", value.Anchor)
		}
		key, inner := splice.Line(value), splice.Empty()
		if n.shortFor() != "" {
			key, inner = cmp.Or(n.kind.Short, n.head), d.Copy(n.path)
		} else if n.isLeaf() {
			inner = splice.Mapping()
		}
		pair, err := splice.Pair(key, inner)
		if err != nil {
			return err
		}
		d.Set(n.path, pair)
	}
	path := n.path.To(n.head)
	args := d.At(path)
	if !n.isLeaf() || name == "name" || name == arguments || args == nil || args.Kind == yaml.MappingNode || document.IsNull(args) || d.At(n.path.To(name)) != nil {
		return nil
	}
	named := n.arguments(args)
	if len(named) > 0 && named[0].name == arguments {
		return fmt.Errorf("the names of the arguments that %s has are not known; change %s, or the text", n.kind.Name, arguments)
	}
	var values []splice.Value
	for i := 0; args.Kind == yaml.SequenceNode && i < len(named); i++ {
		values = append(values, d.CopyWithComments(path.To(strconv.Itoa(i))))
	}
	if args.Kind != yaml.SequenceNode {
		values = append(values, d.Swap(path, splice.Mapping()))
	} else {
		for range values {
			d.Remove(path.To("0"))
		}
		d.Set(path, splice.Mapping())
	}
	for i, value := range values {
		d.Insert(path, splice.End, strings.TrimPrefix(named[i].name, "."), value)
	}
	return nil
}

// shorten writes a leaf that has nothing but its name as that name.
func (n *node) shorten() {
	value := n.doc.At(n.path)
	if !n.isLeaf() || value == nil || value.Kind != yaml.MappingNode || len(value.Content) != 2 || value.Anchor != "" || n.doc.Copy(n.path).HasComments() {
		return
	}
	if args := value.Content[1]; document.IsNull(args) || args.Kind == yaml.MappingNode && len(args.Content) == 0 {
		key := *value.Content[0]
		key.Style &= yaml.TaggedStyle
		if name, err := splice.Parse(splice.Line(&key)); err == nil {
			n.doc.Set(n.path, name)
		}
	}
}
