package document

import (
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Text returns a file's bytes as UTF-8. Bytes that are not valid become U+FFFD,
// which is harmless in a comment and is reported in a value.
func Text(data []byte) string {
	text, _, _ := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data) // it replaces, and never fails
	return string(text)
}

// NotUTF8 is the remedy for U+FFFD in a value.
const NotUTF8 = "is not valid UTF-8; save the file as UTF-8"

var yamlError = regexp.MustCompile(`(?s)^yaml: (?:line (\d+): )?(.*)`)

// ReadYAML reads a file of YAML or JSON.
func ReadYAML(file string, data []byte) *Document {
	d := &Document{File: file}
	text := Text(data)
	decoder := yaml.NewDecoder(strings.NewReader(text))
	for {
		var parsed yaml.Node
		err := decoder.Decode(&parsed)
		switch {
		case errors.Is(err, io.EOF):
			if d.Body == nil {
				d.Body = At{1, 1}.Map()
			}
			return d
		case err != nil:
			d.Body = nil
			d.syntaxError(err, text)
			return d
		case IsNull(parsed.Content[0]):
		case d.Body != nil:
			d.Errorf(Of(parsed.Content[0]), "a second document begins here; give it a file of its own, or put it under graphs")
		default:
			d.Body = parsed.Content[0]
		}
	}
}

func (d *Document) syntaxError(err error, text string) {
	line, message := 1, err.Error()
	if match := yamlError.FindStringSubmatch(message); match != nil {
		line, _ = strconv.Atoi(match[1])
		line, message = max(line, 1), match[2]
	}
	lines := strings.SplitN(text, "\n", line+2)
	for i := line - 1; i < min(line+1, len(lines)) && strings.Contains(message, "character"); i++ {
		if strings.HasPrefix(strings.TrimLeft(lines[i], " "), "\t") {
			line, message = i+1, "this line is indented with a tab; use spaces"
		}
	}
	d.Errorf(At{line, 1}, "%s", message)
}

// IsNull reports whether a value was left empty.
func IsNull(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.Tag == "!!null" }
