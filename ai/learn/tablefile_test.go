package learn_test

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/ebimiso/ebimiso/ai/learn"
)

func TestATableIsReadAsItWasWritten(t *testing.T) {
	agent := newAgent(t, 1, busyLearner())
	step(agent, 300, time.Second)
	table := learn.TableOf(agent, "")
	file := table.Encode()
	for name, data := range map[string][]byte{
		"as it is":    file,
		"with a mark": append([]byte("\ufeff"), bytes.ReplaceAll(file, []byte("\n"), []byte("\r\n"))...),
		"in UTF-16":   must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(file)),
	} {
		read := must(learn.ReadTable(data))
		if got := read.Values(0, 2, 3); !bytes.Equal(read.Encode(), file) || got[0] == 0 || fmt.Sprint(got, read.Options()) != fmt.Sprint(table.Values(0, 2, 3), []string{"Low", "High", "Lowest"}) {
			t.Errorf("%s: wrote\n%s\nand read\n%s", name, file, read.Encode())
		}
	}
}

func TestTheLargestTableFitsInAFile(t *testing.T) {
	var observe, states []string
	for i := range 16 {
		observe = append(observe, fmt.Sprintf(`{"name":"%d"}`, i))
	}
	for state := range learn.MaxValues {
		bins := strings.Join(strings.Split(fmt.Sprintf("%016b", state), ""), ",")
		states = append(states, fmt.Sprintf(`{"bins":[%s],"values":[-0.0000012345678901234567],"tries":[%d]}`, bins, uint32(math.MaxUint32)))
	}
	file := tableText(strings.Join(observe, ","), `"a"`, strings.Join(states, ","))
	if written := must(learn.ReadTable(file)).Encode(); len(written) < len(file) || len(written) > 8<<20 {
		t.Errorf("a file of %d bytes is written in %d", len(file), len(written))
	}
}

func TestBadTablesAreRefused(t *testing.T) {
	row := func(text string) []byte { return tableText(`{"name":"lit"}`, `"a"`, text) }
	const good = `{"bins":[1],"values":[1],"tries":[1]}`
	for want, data := range map[string][]byte{
		"line 2 is not JSON":               []byte("{\n!"),
		`its format is "ebimiso-save"`:     []byte(`{"format":"ebimiso-save","state":{}}`),
		"its version is 2":                 []byte(`{"format":"ebimiso-table","version":2,"new":1}`),
		"the limit is 8388608":             make([]byte, 8<<20+1),
		"there are 0 options":              tableText(``, ``, ``),
		`two options are named "a"`:        tableText(``, `"a","a"`, ``),
		"more than 65536 values to learn":  tableText(`{"name":"a","count":2000000000},{"name":"b","count":2000000000}`, `"a"`, ``),
		"has no name":                      tableText(`{"name":null}`, `"a"`, ``),
		"has a count of -4":                tableText(`{"name":"a","count":-4}`, `"a"`, ``),
		"a list has more than 65536 items": tableText(strings.Repeat(`{},`, 100000)+`{}`, `"a"`, ``),
		"has the bins [2]":                 row(`{"bins":[2],"values":[1],"tries":[1]}`),
		"as an earlier one does":           row(good + "," + good),
		"has 2 values and 1 tries":         row(`{"bins":[1],"values":[1,2],"tries":[1]}`),
		"is null":                          row(`{"bins":[1],"values":[null],"tries":[1]}`),
		"number 1e999":                     row(`{"bins":[1],"values":[1e999],"tries":[1]}`),
		"number -1":                        row(`{"bins":[1],"values":[1],"tries":[-1]}`),
		`unknown field "value"`:            row(`{"bins":[1],"value":[1],"tries":[1]}`),
	} {
		if _, err := learn.ReadTable(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzReadTable(f *testing.F) {
	f.Add(must(os.ReadFile("testdata/goblin.qtable")))
	f.Add(tableText(`{"name":"room","count":2},{"name":"lit"},{"name":"near","edges":[1.5]}`, `"High","Low"`, `{"bins":[1,0,1],"values":[1e308,-2],"tries":[4294967295,1]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		table, err := learn.ReadTable(data)
		if err != nil {
			return
		}
		if file := table.Encode(); !bytes.Equal(must(learn.ReadTable(file)).Encode(), file) {
			t.Errorf("it is not read as it was written:\n%s", file)
		}
		// Whatever it holds, a learner can start from it, and can write what it has then.
		agent := newAgent(t, 1, busyLearner().Table(inMemory(data)))
		step(agent, 20, time.Second)
		must(learn.ReadTable(learn.TableOf(agent, "").Encode()))
	})
}
