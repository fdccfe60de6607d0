package expr

import (
	"regexp"
	"strings"
)

// token is a word, a number, a text, a key or a sign. At the end of the source its text is empty.
type token struct {
	text   string
	offset int
}

func (t token) end() int { return t.offset + len(t.text) }

const nameCharacters = `[\pL\pN\pM_]+`

var (
	plainName = regexp.MustCompile(`^` + nameCharacters + `$`)

	tokenPattern = regexp.MustCompile(strings.Join([]string{
		`\$\{[^}]*\}`, `\$` + nameCharacters,
		`'[^']*'`, `"[^"]*"`,
		`\.?\d(?:[eE][-+]\d|[\d.\pL])*`, // a number, with any unit
		nameCharacters,
		`[<>=!]=`, `&&`, `\|\|`, `[^\s\pZ]`,
	}, "|"))
)

func tokenize(source string) []token {
	var tokens []token
	for _, at := range tokenPattern.FindAllStringIndex(source, -1) {
		tokens = append(tokens, token{source[at[0]:at[1]], at[0]})
	}
	return append(tokens, token{offset: len(source)})
}

// keyName returns the name in $name or ${name}.
func (t token) keyName() (string, bool) {
	name, ok := strings.CutPrefix(t.text, "$")
	if inner, braced := strings.CutPrefix(name, "{"); braced {
		name = strings.TrimSuffix(inner, "}")
	}
	return name, ok && name != ""
}

// spellKey writes a key as an expression must.
func spellKey(name string) string {
	if plainName.MatchString(name) {
		return "$" + name
	}
	return "${" + name + "}"
}

// KeyNames returns the name in each mention of a key. The source need not be valid.
func KeyNames(source string) (names []string) {
	for _, t := range tokenize(source) {
		if name, ok := t.keyName(); ok {
			names = append(names, name)
		}
	}
	return names
}

// RenameKey returns the source with each mention of one key changed to another, and all else as it was.
func RenameKey(source, from, to string) string {
	return tokenPattern.ReplaceAllStringFunc(source, func(text string) string {
		if name, ok := (token{text: text}).keyName(); ok && name == from {
			return spellKey(to)
		}
		return text
	})
}
