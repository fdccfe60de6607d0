package project_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/ebimiso/ebimiso/editor/internal/project"
	"github.com/ebimiso/ebimiso/systems"
)

func TestACopyIsInTheLanguageOfItsName(t *testing.T) {
	language, err := project.NewLanguage(systems.NewLibrary().Kinds(), nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ from, text, to, want, refusal string }{
		{to: "b.json", want: `{"format":1,"root":null}`},
		{from: "a.yaml", text: "# why\r\nid: a\r\nroot: A\r\n", to: "b.yml", want: "# why\r\nroot: A\r\n"},
		{from: "a.json", text: "// why\n{\"root\": \"A\" /* how */}", to: "b.yaml", want: "# why\n# how\n{root: \"A\"}\n"},
		{from: "a.yaml", text: "root: {sequence: [&b {wait: .5}, {<<: *b, name: x}]}", to: "b.json", want: `{"root":{"sequence":[{"wait":0.5},{"name":"x","wait":0.5}]}}`},
		{from: "a.bt", text: "tree(\"Root\")\n\tWait(2.5)\n", to: "b.json", want: `{"format":1,"root":{"wait":"2.5s"}}`},
		{from: "a.yaml", text: "root: !leaf idle", to: "b.json", refusal: "no way to write !leaf idle"},
	} {
		data, _, err := project.New(language, map[string][]byte{c.from: []byte(c.text)}).Create(c.to, c.from)
		got := string(data)
		if json.Valid(data) {
			got = strings.Join(strings.Fields(got), "")
		}
		if got != c.want || (err != nil) != (c.refusal != "") || err != nil && !strings.Contains(err.Error(), c.refusal) {
			t.Errorf("%q as %s: got %q, %v", c.text, c.to, data, err)
		}
	}
}
