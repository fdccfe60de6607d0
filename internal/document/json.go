package document

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/unicode/norm"
)

// Each matches strings too, so as not to look inside them.
var (
	jsonComments       = regexp.MustCompile(`"(?:[^"\\\n]|\\.)*"?|//.*|/\*(?s:.*?)(?:\*/|$)`)
	jsonTrailingCommas = regexp.MustCompile(`"(?:[^"\\\n]|\\.)*"?|,\s*[}\]]`)
)

// withoutExtras blanks out comments and trailing commas, and moves nothing.
func withoutExtras(text string) string {
	text = jsonComments.ReplaceAllStringFunc(text, func(match string) string {
		if match[0] == '"' || match[1] == '*' && !strings.HasSuffix(match[2:], "*/") {
			return match
		}
		return strings.Map(func(r rune) rune {
			if r == '\n' {
				return r
			}
			return ' '
		}, match)
	})
	return jsonTrailingCommas.ReplaceAllStringFunc(text, func(match string) string {
		if match[0] == '"' {
			return match
		}
		return " " + match[1:]
	})
}

// readJSON is apart from YAML, whose parser refuses some of JSON's escapes.
func (d *Document) readJSON(text string) {
	if !json.Valid([]byte(text)) {
		text = withoutExtras(text)
	}
	var syntax *json.SyntaxError
	switch err := json.Unmarshal([]byte(text), new(json.RawMessage)); {
	case strings.TrimSpace(text) == "":
		d.Body = At{1, 1}.Map()
	case errors.As(err, &syntax):
		before, message := text[:syntax.Offset-1], syntax.Error()
		switch rest := text[len(before):]; {
		case strings.HasSuffix(message, "exceeded max depth"):
			message = TooDeep
		case strings.HasPrefix(rest, "```"):
			message = codeFence
		case strings.HasPrefix(rest, "\u00a0"):
			message = noBreakSpace
		case strings.HasPrefix(rest, "NaN") || strings.HasPrefix(rest, "Inf"):
			message = "JSON has no NaN or Infinity; use a finite number"
		case decimalComma.MatchString(text[max(0, len(before)-2):min(len(text), len(before)+1)]):
			message = "this number has a decimal comma; use a point"
		}
		d.Errorf(At{1, 1}.After(before), "%s", message)
	default:
		r := &jsonReader{tokens: json.NewDecoder(strings.NewReader(text)), text: text, at: At{1, 1}}
		r.tokens.UseNumber()
		d.Body = r.value()
	}
}

// jsonReader reads text that is known to be valid.
type jsonReader struct {
	tokens *json.Decoder
	text   string
	offset int // of at
	at     At
}

func (r *jsonReader) value() *yaml.Node {
	start := len(r.text) - len(strings.TrimLeft(r.text[r.tokens.InputOffset():], " \t\n,:"))
	r.at, r.offset = r.at.After(r.text[r.offset:start]), start
	token, _ := r.tokens.Token()
	switch token := token.(type) {
	case json.Delim:
		n := r.at.List()
		if token == '{' {
			n.Kind = yaml.MappingNode
		}
		for r.tokens.More() {
			n.Content = append(n.Content, r.value())
		}
		_, _ = r.tokens.Token() // the closing bracket
		return n
	case string:
		return r.at.Quoted(norm.NFC.String(token)) // escapes hid it from Text
	case nil:
		return r.at.Tagged("!!null", "null")
	}
	n := r.at.Word(fmt.Sprint(token))
	n.Tag = n.ShortTag()
	return n
}
