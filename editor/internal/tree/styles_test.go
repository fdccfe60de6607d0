package tree_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"

	"github.com/ebimiso/ebimiso/editor/internal/splice"
	"github.com/ebimiso/ebimiso/internal/document"
)

// typist writes values out in a mixture of the ways that people do. Each of its comments is unlike the others.
type typist struct {
	*rand.Rand
	json     bool
	comments bool
	step     string // of indentation; with none, JSON is on one line
	notes    int
}

func (w *typist) sometimes(oneIn int, text string) string {
	if w.IntN(oneIn) > 0 {
		return ""
	}
	return text
}

func (w *typist) comment(before, after string) string {
	if !w.comments {
		return ""
	}
	w.notes++
	return w.sometimes(5, fmt.Sprintf("%s%s note%d é🙂%s", before, map[bool]string{true: "//", false: "#"}[w.json], w.notes, after))
}

func (w *typist) scalar(n *yaml.Node) string {
	text := splice.Line(n)
	switch {
	case document.IsNull(n), w.json && json.Valid([]byte(text)):
	case w.json || n.Tag == "!!str" && w.IntN(8) == 0:
		return string(must(json.Marshal(n.Value)))
	case n.Tag == "!!str" && w.IntN(8) == 0:
		return "'" + strings.ReplaceAll(n.Value, "'", "''") + "'"
	}
	return text
}

// entries returns the values in a collection, and each one's key with its colon.
func (w *typist) entries(n *yaml.Node) (keys []string, values []*yaml.Node) {
	for i, inner := range n.Content {
		if n.Kind == yaml.SequenceNode {
			keys, values = append(keys, ""), append(values, inner)
		} else if i%2 == 1 {
			keys, values = append(keys, w.scalar(n.Content[i-1])+":"), append(values, inner)
		}
	}
	return keys, values
}

func (w *typist) flow(n *yaml.Node, margin string) string {
	if n.Kind == yaml.ScalarNode {
		return w.scalar(n)
	}
	keys, values := w.entries(n)
	text, spread := "", w.step != "" && w.IntN(3) > 0
	for i, value := range values {
		entry, comma := strings.TrimLeft(keys[i]+" ", " ")+w.flow(value, margin+w.step), ","
		if i == len(values)-1 && (w.json && !w.comments || w.IntN(2) == 0) {
			comma = ""
		}
		if line := "\n" + margin + w.step; spread {
			text += w.comment(line, "") + line + entry + comma + w.comment(" ", "")
		} else {
			text += entry + comma + w.sometimes(2, " ")
		}
	}
	if spread {
		text += w.comment("\n"+margin+w.step, "") + "\n" + margin
	}
	if n.Kind == yaml.SequenceNode {
		return "[" + text + "]"
	}
	return "{" + text + "}"
}

func (w *typist) block(n *yaml.Node, margin string) (text string) {
	keys, values := w.entries(n)
	for i, value := range values {
		head, inner := keys[i], margin+w.step
		if head == "" {
			head = "-"
		}
		text += w.sometimes(9, "\n") + w.comment(margin, "\n") + margin + head
		switch {
		case value.Tag == "!!str" && strings.Contains(value.Value, " ") && w.IntN(3) == 0:
			text += " >-" + w.comment(" ", "") + "\n" + inner + strings.Replace(value.Value, " ", "\n"+inner, 1) + "\n"
		case len(value.Content) == 0 || w.IntN(5) == 0:
			text += " " + w.flow(value, inner) + w.comment(" ", "") + "\n"
		case head == "-" && w.IntN(4) > 0:
			text += " " + strings.TrimLeft(w.block(value, margin+"  "), " \n")
		case head != "-" && value.Kind == yaml.SequenceNode && w.IntN(2) == 0:
			text += w.comment(" ", "") + "\n" + w.block(value, margin)
		default:
			text += w.comment(" ", "") + "\n" + w.block(value, inner)
		}
	}
	return text
}

// retype returns a file with the same values as a sample, and its name.
func retype(random *rand.Rand, sample string) (name, text string) {
	body := document.ReadYAML(file, []byte(sample)).Body
	w := &typist{Rand: random, json: random.IntN(3) == 0, comments: random.IntN(3) > 0}
	if w.json {
		w.step = []string{"", "  ", "\t"}[w.IntN(3)]
		return "f.json", w.flow(body, "") + w.sometimes(2, "\n")
	}
	w.step = []string{"  ", "    "}[w.IntN(2)]
	text = w.sometimes(3, "---\n") + w.block(body, "") + w.sometimes(3, "...\n")
	return file, strings.TrimSuffix(text, w.sometimes(3, "\n"))
}

// encodings are the ways in which editors save text.
var encodings = []func(string) []byte{
	func(text string) []byte { return []byte(text) },
	func(text string) []byte { return []byte("\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")) },
	func(text string) []byte {
		return must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes([]byte(strings.ReplaceAll(text, "\n", "\r\n"))))
	},
}
