package ai

import (
	"strconv"

	"github.com/ebimiso/ebimiso/internal/jsonscan"
	"github.com/ebimiso/ebimiso/internal/plain"
)

// saveText is the JSON of a save as it is being written. Each method takes the text that goes before its value.
type saveText struct{ plain.Encoder }

func (t *saveText) put(text string) { t.Text = append(t.Text, text...) }

func (t *saveText) putIf(condition bool, text string) {
	if condition {
		t.put(text)
	}
}

func (t *saveText) int(before string, n int64) {
	t.Text = strconv.AppendInt(append(t.Text, before...), n, 10)
}

func (t *saveText) uint(before string, n uint64) {
	t.Text = strconv.AppendUint(append(t.Text, before...), n, 10)
}

func (t *saveText) string(before, s string) {
	t.Text = jsonscan.AppendString(append(t.Text, before...), s)
}

// status leaves out None.
func (t *saveText) status(before string, s Status) {
	if s != None {
		t.string(before, s.String())
	}
}

// saveList is a field that holds a list, and is left out if that is empty.
type saveList struct {
	text   *saveText
	opener string
	opened bool
}

func (t *saveText) list(opener string) saveList { return saveList{text: t, opener: opener} }

// next returns what goes before another item.
func (l *saveList) next() string {
	if l.opened {
		return ","
	}
	l.opened = true
	return l.opener
}

func (l *saveList) close() (hasItems bool) {
	l.text.putIf(l.opened, "]")
	return l.opened
}
