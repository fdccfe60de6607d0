package learn

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

const (
	fileFormat  = "ebimiso-table"
	fileVersion = 1
	maxFileSize = 8 << 20 // which is more than Encode writes for the largest table
)

// tableFile is a table as docs/learning.md describes its file.
type tableFile struct {
	fileHead
	layout
	States list[fileRow] `json:"states"`
}

type fileHead struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

type fileRow struct {
	Bins   numbers[int]     `json:"bins"`
	Values numbers[float64] `json:"values"`
	Tries  numbers[uint32]  `json:"tries"`
}

// Encode returns the table as a file that [ReadTable] reads back exactly. It is
// JSON, with a line for each state in which something has been learned.
func (t *Table) Encode() []byte {
	l, _ := t.parse()
	text := l.String()
	out := fmt.Appendf(nil, "{\"format\":%q,\"version\":%d,\n%s,\n\"states\":[", fileFormat, fileVersion, text[1:len(text)-1])
	separator := "\n"
	for state := range l.states() {
		cells := t.row(state, len(l.Options))
		if slices.Equal(cells, untried[:len(cells)]) {
			continue
		}
		row := fileRow{Bins: l.binsOf(state, []int{})}
		for _, k := range cells {
			row.Values, row.Tries = append(row.Values, k.value), append(row.Tries, k.tries)
		}
		line, _ := json.Marshal(row) // a table's values are finite, so it cannot fail
		out, separator = append(append(out, separator...), line...), ",\n"
	}
	return append(out, "\n]}\n"...)
}

// ReadTable reads what [Table.Encode] wrote. It refuses a file of more than
// 8 MiB, and a table of more than [MaxValues] values.
func ReadTable(data []byte) (*Table, error) {
	t, err := readTable(data)
	if err != nil {
		return nil, fmt.Errorf("learn: cannot read the table: %w", err)
	}
	return t, nil
}

func readTable(data []byte) (*Table, error) {
	if len(data) > maxFileSize {
		return nil, fmt.Errorf("it has %d bytes, and the limit is %d; write it with Table.Encode", len(data), maxFileSize)
	}
	data, _, err := transform.Bytes(transform.Chain(unicode.BOMOverride(transform.Nop), norm.NFC), data)
	if err != nil {
		return nil, err
	}
	var file tableFile
	if err := json.Unmarshal(data, &file.fileHead); err != nil {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			return nil, fmt.Errorf("line %d is not JSON: %w", 1+bytes.Count(data[:syntax.Offset], []byte("\n")), err)
		}
		return nil, plainly(err)
	}
	if file.Format != fileFormat {
		return nil, fmt.Errorf("its format is %.60q, not %q; write it with Table.Encode", file.Format, fileFormat)
	}
	if file.Version != fileVersion {
		return nil, fmt.Errorf("its version is %d, and this program reads %d; use the program that wrote it", file.Version, fileVersion)
	}
	if err := strictDecoder(data).Decode(&file); err != nil {
		return nil, plainly(err)
	}
	if err := file.check(); err != nil {
		return nil, err
	}
	return file.table()
}

func (f *tableFile) table() (*Table, error) {
	options := len(f.Options)
	t := &Table{layout: f.String(), cells: make([]cell, f.states()*options)}
	listed := make([]bool, f.states())
	for i, row := range f.States {
		state, ok := f.stateOf(row.Bins)
		switch {
		case !ok:
			return nil, fmt.Errorf("item %d of states has the bins %.60s; give a bin for each of the %d observations, counting from 0", i+1, fmt.Sprint(row.Bins), len(f.Observe))
		case listed[state]:
			return nil, fmt.Errorf("item %d of states has the bins %v, as an earlier one does; remove one of them", i+1, row.Bins)
		case len(row.Values) != options || len(row.Tries) != options:
			return nil, fmt.Errorf("item %d of states has %d values and %d tries; give one of each for the %d options", i+1, len(row.Values), len(row.Tries), options)
		}
		listed[state] = true
		for k := range options {
			t.cells[state*options+k] = cell{row.Values[k], row.Tries[k]}
		}
	}
	return t, nil
}

func strictDecoder(data []byte) *json.Decoder {
	d := json.NewDecoder(bytes.NewReader(data))
	d.DisallowUnknownFields()
	return d
}

// plainly words an error of types without the names that they have in Go.
func plainly(err error) error {
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("a JSON %.60s does not belong in %s", wrong.Value, cmp.Or(wrong.Field, "that place"))
	}
	return err
}

// list is a JSON array that stops being read once it is longer than any table needs.
type list[T any] []T

// UnmarshalJSON implements [json.Unmarshaler].
func (l *list[T]) UnmarshalJSON(data []byte) error {
	d := strictDecoder(data)
	if opening, _ := d.Token(); opening != json.Delim('[') {
		return fmt.Errorf("%.20s is not a list; put it in square brackets", data)
	}
	for *l = nil; d.More(); {
		var item *T
		switch err := d.Decode(&item); {
		case err != nil:
			return fmt.Errorf("in item %d of a list, %w", len(*l)+1, plainly(err))
		case item == nil:
			return fmt.Errorf("item %d is null; give it a value", len(*l)+1)
		case len(*l) == MaxValues:
			return fmt.Errorf("a list has more than %d items; observe less, or use fewer bins", MaxValues)
		}
		*l = append(*l, *item)
	}
	return nil
}

// numbers is a list that is read faster, since its length can be told from its commas.
type numbers[T int | uint32 | float64] []T

// UnmarshalJSON implements [json.Unmarshaler].
func (n *numbers[T]) UnmarshalJSON(data []byte) error {
	if bytes.Count(data, []byte(",")) >= MaxValues || bytes.Contains(data, []byte("null")) {
		return (*list[T])(n).UnmarshalJSON(data) // which says what is wrong
	}
	return json.Unmarshal(data, (*[]T)(n))
}
