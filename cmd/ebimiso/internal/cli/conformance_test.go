package cli_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

type recordedCase struct {
	Root   json.RawMessage
	Files  json.RawMessage
	Script json.RawMessage
	Want   []string
}

// write saves the case's files, and returns their paths in the order that it gives them.
func (c recordedCase) write(t *testing.T, dir string) (paths []string) {
	save := func(name, text string) {
		paths = append(paths, filepath.Join(dir, name))
		writeFile(t, filepath.Join(dir, name), text)
	}
	if c.Files == nil {
		save("sample.json", fmt.Sprintf(`{"format": 1, "root": %s}`, c.Root))
		return paths
	}
	tokens := json.NewDecoder(bytes.NewReader(c.Files))
	for _, _ = tokens.Token(); tokens.More(); {
		name, _ := tokens.Token()
		text, _ := tokens.Token()
		save(name.(string), text.(string))
	}
	return paths
}

func (c recordedCase) replay(t *testing.T, how string, paths ...string) {
	script := filepath.Join(filepath.Dir(paths[0]), "script.json")
	writeFile(t, script, string(c.Script))
	out := ebimiso(t, append([]string{"run", "--json", "--script", script, "--frames", strconv.Itoa(len(c.Want))}, paths...)...).succeeded()
	var got []string
	for line := range strings.Lines(out) {
		var frame struct {
			Status              string
			Ticked, Interrupted []string
		}
		if err := json.Unmarshal([]byte(line), &frame); err != nil {
			t.Fatal(err)
		}
		words := append([]string{frame.Status}, slices.DeleteFunc(frame.Ticked, func(name string) bool { return name[0] == 'P' })...)
		for _, name := range slices.Sorted(slices.Values(frame.Interrupted)) {
			words = append(words, "!"+name)
		}
		got = append(got, strings.Join(words, " "))
	}
	if !slices.Equal(got, c.Want) {
		t.Errorf("%s:\n got %q\nwant %q", how, got, c.Want)
	}
}

func TestRecordedTraces(t *testing.T) {
	for _, family := range []string{"trees", "guards", "machines", "utility", "nested", "panda", "gaia-trees", "gaia-machines"} {
		data, err := os.ReadFile("testdata/conformance/" + family + ".jsonl")
		if err != nil {
			t.Fatal(err)
		}
		for i, line := range strings.Split(strings.TrimSpace(string(data)), "\n") {
			t.Run(fmt.Sprint(family, ":", i+1), func(t *testing.T) {
				var c recordedCase
				if err := json.Unmarshal([]byte(line), &c); err != nil || len(c.Want) == 0 {
					t.Fatalf("a case with %d frames: %v", len(c.Want), err)
				}
				dir := t.TempDir()
				paths := c.write(t, dir)
				c.replay(t, "as written", paths...)

				converted := filepath.Join(dir, "converted.yaml")
				once := ebimiso(t, append([]string{"convert"}, paths...)...).succeeded()
				writeFile(t, converted, once)
				c.replay(t, "converted", converted)
				if twice := ebimiso(t, "convert", converted).succeeded(); twice != once {
					t.Errorf("converting again changed\n%s\ninto\n%s", once, twice)
				}
			})
		}
	}
}
