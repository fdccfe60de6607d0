package splice

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/ebimiso/ebimiso/internal/document"
)

const quotes = yaml.DoubleQuotedStyle | yaml.SingleQuotedStyle

var (
	plain       = regexp.MustCompile(`^(?:-?[\pL\pN_$.+]|\()(?:[\pL\pN\pM_$.+()<>=!/ -]*[\pL\pN\pM_$.+)])?$`)
	unprintable = regexp.MustCompile(`[\pC\x{2028}\x{2029}]`)
	notInYAML   = regexp.MustCompile(`[\x7f-\x9f\x{feff}\x{fffe}\x{ffff}]`)
	octal       = regexp.MustCompile(`^[-+]?0\d`) // to YAML, but not to the loader
)

// Line returns a value on one line, as YAML.
func Line(n *yaml.Node) string { return flow(n, false) }

func flow(n *yaml.Node, asJSON bool) string {
	var items []string
	for i, inner := range n.Content {
		if n.Kind == yaml.SequenceNode {
			items = append(items, flow(inner, asJSON))
		} else if i%2 == 1 {
			items = append(items, keyText(n.Content[i-1], asJSON)+": "+flow(inner, asJSON))
		}
	}
	text := n.Value
	switch {
	case n.Kind == yaml.AliasNode:
		text = "*" + text
	case n.Kind == yaml.SequenceNode:
		text = "[" + strings.Join(items, ", ") + "]"
	case n.Kind == yaml.MappingNode:
		text = "{" + strings.Join(items, ", ") + "}"
	case document.IsNull(n):
		text = "null"
	case n.Tag == mergeTag && !asJSON:
	case n.Style&yaml.SingleQuotedStyle != 0 && !asJSON && !unprintable.MatchString(text):
		text = "'" + strings.ReplaceAll(text, "'", "''") + "'"
	case asJSON && n.Style == 0 && (n.Tag == "!!int" || n.Tag == "!!float" || n.Tag == "!!bool") && !json.Valid([]byte(text)):
		text = jsonLiteral(n)
	case n.Style&quotes != 0, !plain.MatchString(text), strings.EqualFold(text, "null"), asJSON && !json.Valid([]byte(text)):
		text = quote(text)
	}
	if tag := ownTag(n); tag != "" {
		text = tag + " " + text
	}
	if n.Anchor != "" {
		text = "&" + n.Anchor + " " + text
	}
	return text
}

func keyText(key *yaml.Node, asJSON bool) string {
	if asJSON {
		return quote(key.Value)
	}
	bare := *key
	bare.Style &^= yaml.DoubleQuotedStyle // as all keys from JSON have
	return flow(&bare, false)
}

// jsonLiteral respells what only YAML reads as a number or a bool, such as .5 and True.
func jsonLiteral(n *yaml.Node) string {
	var value any
	if n.Decode(&value) == nil && !octal.MatchString(n.Value) {
		if text, err := json.Marshal(value); err == nil {
			if n.Tag == "!!float" && !bytes.ContainsAny(text, ".e") {
				return string(text) + ".0"
			}
			return string(text)
		}
	}
	return quote(n.Value)
}

// quote gives a string that both YAML and JSON read.
func quote(text string) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // any string can be encoded
	return notInYAML.ReplaceAllStringFunc(strings.TrimSuffix(out.String(), "\n"), func(char string) string {
		return fmt.Sprintf(`\u%04x`, []rune(char)[0])
	})
}

const mergeTag = "!!merge"

// expanded returns a value with its aliases and merges written out, and no anchors.
func expanded(n *yaml.Node) *yaml.Node {
	if n.Kind == yaml.AliasNode {
		return expanded(n.Alias)
	}
	out := *n
	out.Anchor, out.Content = "", nil
	var merged []*yaml.Node
	for entry := range slices.Chunk(n.Content, width(n)) {
		switch value := expanded(entry[len(entry)-1]); {
		case n.Kind != yaml.MappingNode:
			out.Content = append(out.Content, value)
		case entry[0].Tag != mergeTag:
			out.Content = append(out.Content, expanded(entry[0]), value)
		case value.Kind == yaml.SequenceNode:
			merged = append(merged, value.Content...)
		default:
			merged = append(merged, value)
		}
	}
	for _, from := range merged {
		for entry := range slices.Chunk(from.Content, 2) {
			if from.Kind == yaml.MappingNode && !hasKey(&out, entry[0].Value) {
				out.Content = append(out.Content, entry...)
			}
		}
	}
	return &out
}

func hasKey(mapping *yaml.Node, key string) bool {
	for entry := range slices.Chunk(mapping.Content, 2) {
		if entry[0].Value == key {
			return true
		}
	}
	return false
}

// forJSON returns a value with nothing that JSON lacks, or says what cannot be left out.
func forJSON(n *yaml.Node) (*yaml.Node, error) {
	n = expanded(n)
	return n, checkUntagged(n)
}

func checkUntagged(n *yaml.Node) error {
	if tag := ownTag(n); tag != "" {
		return fmt.Errorf("JSON has no way to write %s; use a YAML file, or take it out", strings.TrimSpace(tag+" "+n.Value))
	}
	for _, inner := range n.Content {
		if err := checkUntagged(inner); err != nil {
			return err
		}
	}
	return nil
}

// CopyAs returns the file as one of another name should be: as it is, unless only one of them is JSON.
func (d *Doc) CopyAs(name string) ([]byte, error) {
	switch {
	case d.err != nil, isJSONName(name) == d.json, !d.TakesComments() && json.Valid([]byte(d.text)): // such JSON is YAML too
		return d.Bytes(), d.err
	case d.json:
		v := d.value(d.body, 0)
		v.inside = d.Comments()
		return []byte(v.asYAML().String() + "\n"), nil
	}
	body, err := forJSON(d.body)
	if err != nil {
		return nil, err
	}
	return []byte(indentJSON(flow(body, true), "  ") + "\n"), nil
}

func indentJSON(text, step string) string {
	var out bytes.Buffer
	_ = json.Indent(&out, []byte(text), "", step) // flow has made it valid
	return out.String()
}
