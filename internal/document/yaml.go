package document

import (
	"encoding/json"
	"errors"
	"io"
	"path"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// ReadYAML reads a file of YAML or JSON.
func ReadYAML(file string, data []byte) *Document {
	d := &Document{File: file}
	switch text, ok := d.Text(data); {
	case !ok:
	case strings.EqualFold(path.Ext(file), ".json") || json.Valid([]byte(text)):
		d.readJSON(text)
	default:
		d.readYAML(text)
	}
	return d
}

// IsNull reports whether a value was left empty.
func IsNull(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.Tag == "!!null" }

func (d *Document) readYAML(text string) {
	text = asVersion11(text)
	bodies, read, err := parseYAML(text)
	if err != nil {
		if masked, mask := maskQuestionMarks(text); masked != text {
			text = masked
			bodies, read, err = parseYAML(text)
			unmask(bodies, mask)
		}
	}
	switch {
	case err != nil:
		d.syntaxError(text[:read], err)
	case len(bodies) == 0:
		d.Body = At{1, 1}.Map()
	case len(bodies) > 1:
		d.Errorf(Of(bodies[1]), "a second document begins here; give it a file of its own, or put it under graphs")
	case d.checkAliases(bodies[0]):
		d.Body = bodies[0]
	}
}

// parseYAML returns the documents that are not empty, and how far it read.
func parseYAML(text string) (bodies []*yaml.Node, read int, err error) {
	lines := &lineReader{text}
	for decoder := yaml.NewDecoder(lines); ; {
		var parsed yaml.Node
		if err := decoder.Decode(&parsed); errors.Is(err, io.EOF) {
			return bodies, len(text), nil
		} else if err != nil {
			return nil, len(text) - len(lines.rest), err
		}
		if !IsNull(parsed.Content[0]) {
			bodies = append(bodies, parsed.Content[0])
		}
	}
}

// lineReader gives out a line at a time, so that what is left shows where a parser stopped.
type lineReader struct{ rest string }

func (r *lineReader) Read(p []byte) (int, error) {
	if r.rest == "" {
		return 0, io.EOF
	}
	line := r.rest[:min(len(p), len(r.rest))]
	if end := strings.IndexByte(line, '\n'); end >= 0 {
		line = line[:end+1]
	}
	r.rest = r.rest[len(line):]
	return copy(p, line), nil
}

var yamlError = regexp.MustCompile(`(?s)^(?:yaml: )?(?:line (\d+): )?(.*)`)

var yamlRemedies = map[string]string{
	"did not find expected key":                      "check this line's indentation",
	"did not find expected '-' indicator":            "check this line's indentation",
	"mapping values are not allowed in this context": "check the indentation and the colons here and on the line above, or put the text in quotes",
	"found unexpected end of stream":                 "close the quotes that open here",
	"found incompatible YAML document":               "write %YAML 1.2, or remove this line",
}

// syntaxError reports err, given the text that the parser had read.
func (d *Document) syntaxError(text string, err error) {
	line, message := 0, yamlError.FindStringSubmatch(err.Error())[2]
	if message == "found unexpected end of stream" || message == "could not find expected ':'" {
		// These give the line where the value began, unless that is the first.
		if _, _, lower := parseYAML("\n" + text); lower != nil {
			line, _ = strconv.Atoi(yamlError.FindStringSubmatch(lower.Error())[1])
		}
	}
	if line--; line < 1 {
		line = firstFailingLine(text, err)
	}
	lines := append([]string{""}, strings.SplitN(text+strings.Repeat("\n", 2), "\n", line+1)...)
	here, above := lines[min(line, len(lines)-1)], lines[min(line, len(lines))-1]
	switch {
	case strings.HasPrefix(message, "exceeded max depth"):
		message = TooDeep
	case strings.HasPrefix(strings.TrimLeft(here, " "), "\t") && strings.Contains(message, "character"):
		message = "this line is indented with a tab; use spaces"
	case strings.HasPrefix(here, "```"):
		message = codeFence
	case strings.Contains(above, ":\u00a0"):
		line, message = line-1, noBreakSpace
	case strings.Contains(here, "\u00a0"):
		message = noBreakSpace
	case strings.HasPrefix(above, "%YAML") && !strings.HasPrefix(here, "---"):
		message = "a line of --- must follow the %YAML line; add one above this"
	case strings.HasPrefix(message, "did not find expected ','") && strings.HasPrefix(strings.TrimLeft(lines[len(lines)-1], " "), "?"):
		line, message = line+1, "inside brackets, a ? that begins a line marks a key; put the text in quotes"
	case yamlRemedies[message] != "":
		message += "; " + yamlRemedies[message]
	}
	d.Errorf(At{line, 1}, "%s", message)
}

const (
	codeFence    = "this line is a Markdown code fence; remove it"
	noBreakSpace = "this line has a no-break space; use an ordinary one"
)

// firstFailingLine finds a fault's own line. The parser's message gives the one
// where the enclosing block began, and the parser reads a little past the fault,
// so lines are dropped from the end for as long as the error stays the same.
func firstFailingLine(text string, err error) int {
	text = strings.TrimRight(text, " \n")
	for budget := MaxFileSize; len(text) < budget; budget -= len(text) {
		shorter := text[:strings.LastIndexByte(text, '\n')+1]
		if _, _, again := parseYAML(shorter); again == nil || again.Error() != err.Error() {
			break
		}
		text = strings.TrimRight(shorter, " \n")
	}
	return strings.Count(text, "\n") + 1
}
