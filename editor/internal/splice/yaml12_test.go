package splice

import "testing"

func TestEditsKeepAHeaderAndUnquotedQuestionMarks(t *testing.T) {
	const header = "%YAML 1.2\n---\n"
	d := must(Open("a.yaml", []byte(header+"a: [Ready?, {log: Who goes there?}, Go] # why?\nb: {c?: 1, d: 2}\n")))
	d.Set(at("a 2"), must(Parse("{log: Now?}")))
	d.Remove(at("a 0"))
	d.Set(at("b d"), must(Parse("3")))
	want := header + "a: [{log: Who goes there?}, {log: Now?}] # why?\nb: {c?: 1, d: 3}\n"
	if got := string(d.Bytes()); got != want || d.Err() != nil {
		t.Errorf("got %q, %v\nwant %q", got, d.Err(), want)
	}

	empty := must(Open("a.yaml", []byte(header)))
	empty.Set(at("root"), must(Parse("Go")))
	if got := string(empty.Bytes()); got != header+"root: Go\n" || empty.Err() != nil {
		t.Errorf("a file with only a header became %q, %v", got, empty.Err())
	}
}
