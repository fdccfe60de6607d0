// Package gaia reads GAIA's XML files: behaviour trees and state machines.
package gaia

import (
	"encoding/xml"
	"errors"
	"io"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/transform"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/internal/document"
	"github.com/ebimiso/ebimiso/internal/suggest"
)

// Leaves is what the reader needs to know of the game.
type Leaves interface {
	HasLeaf(name string) bool
	HasPerception(name string) bool
}

type reader struct {
	*document.Document
	leaves Leaves
}

// Read reads a file, by its root element.
func Read(file string, data []byte, leaves Leaves) *document.Document {
	r := reader{&document.Document{File: file}, leaves}
	switch root := r.parse(data); {
	case root == nil:
	case root.is("BT"):
		r.trees(root)
	case root.is("FSM_Machine"):
		r.machine(root)
	default:
		r.Errorf(root.at, "the root element is <%s>; a GAIA file has <BT> or <FSM_Machine>", root.name)
	}
	return r.Document
}

// element is an XML element, or an attribute with its value as text.
type element struct {
	name     string
	at       document.At
	text     string // trimmed
	children []*element
}

func (e *element) is(name string) bool { return strings.EqualFold(e.name, name) }

// A tree's node takes two levels of elements.
const maxDepth = 2*ai.MaxDepth + 8

func (r reader) parse(data []byte) *element {
	text, ok := r.Decode(data, transform.Nop)
	if !ok {
		return nil
	}
	marked := len(data) > 0 && data[0] >= 0xEF // a byte-order mark outranks the declaration
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoder.CharsetReader = func(label string, input io.Reader) (io.Reader, error) {
		if marked || strings.HasPrefix(strings.ToLower(label), "utf") {
			return input, nil
		}
		return charsetReader(label, input)
	}
	open, texts := []*element{{}}, [][]byte{nil}
	for {
		line, col := decoder.InputPos()
		token, err := decoder.Token()
		if err != nil {
			return r.finish(open[0], decoder, err)
		}
		top := len(open) - 1
		switch token := token.(type) {
		case xml.StartElement:
			e := &element{name: token.Name.Local, at: document.At{Line: line, Col: col}}
			if len(open) > maxDepth {
				r.Errorf(e.at, "%s", document.TooDeep)
				return nil
			}
			for _, attr := range token.Attr {
				if attr.Name.Space == "" && attr.Name.Local != "xmlns" {
					e.children = append(e.children, &element{name: attr.Name.Local, at: e.at, text: strings.TrimSpace(attr.Value)})
				}
			}
			open[top].children = append(open[top].children, e)
			open, texts = append(open, e), append(texts, nil)
		case xml.CharData:
			texts[top] = append(texts[top], token...)
		case xml.EndElement:
			open[top].text = strings.TrimSpace(string(texts[top]))
			open, texts = open[:top], texts[:top]
		}
	}
}

func charsetReader(label string, input io.Reader) (io.Reader, error) {
	encoding, err := htmlindex.Get(label)
	if err != nil {
		return nil, errors.New("it is not known; save the file as UTF-8")
	}
	return encoding.NewDecoder().Reader(input), nil
}

func (r reader) finish(file *element, decoder *xml.Decoder, err error) *element {
	line, col := decoder.InputPos()
	at := document.At{Line: line, Col: col}
	var syntax *xml.SyntaxError
	switch {
	case errors.As(err, &syntax) && syntax.Msg == "invalid UTF-8":
		r.Errorf(at, "the text before here %s, or declare its encoding", document.NotUTF8)
	case syntax != nil:
		r.Errorf(at, "%s", syntax.Msg)
	case !errors.Is(err, io.EOF):
		r.Errorf(at, "%s", strings.TrimPrefix(err.Error(), "xml: "))
	case len(file.children) == 0:
		r.Errorf(at, "the file has no element; a GAIA file has <BT> or <FSM_Machine>")
	case len(file.children) > 1:
		r.Errorf(file.children[1].at, "a second root element begins here; give it a file of its own")
	default:
		return file.children[0]
	}
	return nil
}

// record is an element's fields by name. One that is missing reads as empty.
type record map[string]*element

// fields reads the children of e that may each stand once.
func (r reader) fields(e *element, names ...string) record {
	found := record{}
	for _, child := range e.children {
		i := slices.IndexFunc(names, child.is)
		switch {
		case i < 0:
			r.unknown(e, child, names)
		case found[names[i]] != nil:
			r.Errorf(child.at, "<%s> has %s twice; remove one", e.name, names[i])
		default:
			found[names[i]] = child
		}
	}
	for _, name := range names {
		if found[name] == nil {
			found[name] = &element{name: name, at: e.at}
		}
	}
	return found
}

// each returns the children of e, which should all have one name.
func (r reader) each(e *element, name string) []*element {
	return slices.DeleteFunc(slices.Clone(e.children), func(child *element) bool {
		if !child.is(name) {
			r.unknown(e, child, []string{name})
		}
		return !child.is(name)
	})
}

// unknown makes an error of what looks like a slip. GAIA itself passes over anything else.
func (r reader) unknown(parent, child *element, known []string) {
	if nearest, ok := suggest.Nearest(child.name, known); ok {
		r.Errorf(child.at, "<%s> has no %s; did you mean %s?", parent.name, child.name, nearest)
	} else {
		r.Warnf(child.at, "<%s> has no %s, so it is ignored", parent.name, child.name)
	}
}

// name returns a field that must be filled in.
func (r reader) name(e *element) (string, bool) {
	if e.text == "" {
		r.Errorf(e.at, "%s is empty; fill it in", e.name)
	}
	return e.text, e.text != ""
}

// read parses a field into a pointer, and reports whether it held a good value.
func (r reader) read(e *element, into any) bool {
	if e.text == "" {
		return false
	}
	err := document.ParseScalar(e.text, reflect.ValueOf(into).Elem())
	if _, isFlag := into.(*bool); err != nil && isFlag {
		err = errors.New("use YES or NO")
	}
	if err != nil {
		r.Errorf(e.at, "%s is %q; %v", e.name, e.text, err)
	}
	return err == nil
}

func (r reader) flag(e *element) (yes bool) { return r.read(e, &yes) && yes }

func (r reader) setID(e *element) {
	if e.text != "" {
		document.Put(r.Body, "id", e.at.Text(e.text))
	}
}
