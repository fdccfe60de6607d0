package server

import (
	"context"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/ebimiso/ebimiso/editor/internal/project"
)

// comparison is a draft beside what the disk has now.
type comparison struct {
	Disk   draft   `json:"disk"`
	Mine   string  `json:"mine"`   // what the draft has changed since its base, as a unified diff
	Theirs string  `json:"theirs"` // likewise for the disk
	Merged *string `json:"merged"` // with the changes of both; nil if they touch the same lines
}

func (s *Server) compare(_ context.Context, d desk) (*comparison, error) {
	s.working.Lock()
	defer s.working.Unlock()
	o, err := s.open(d)
	if err != nil {
		return nil, err
	}
	c := &comparison{Disk: o.onDisk(d.File)}
	base := "" // of a new file
	if own := d.Drafts[d.File]; own.Base != "" {
		base = project.Text(own.Data)
	}
	mine, theirs := udiff.Lines(base, o.Text(d.File)), udiff.Lines(base, *c.Disk.Text)
	c.Mine, c.Theirs = hunks(base, mine), hunks(base, theirs)
	if both, ok := udiff.Merge(theirs, mine); ok && c.Disk.Base != "" && base != "" && !endsMidLine(base, slices.Concat(mine, theirs)) {
		if merged, err := udiff.Apply(base, both); err == nil {
			c.Merged = &merged
		}
	}
	return c, nil
}

// endsMidLine reports whether several edits add to the end of a text and one leaves its line open, so that another would run on from it.
func endsMidLine(base string, edits []udiff.Edit) bool {
	atEnd := slices.DeleteFunc(edits, func(e udiff.Edit) bool { return e.End < len(base) || e.New == "" })
	return len(atEnd) > 1 && slices.ContainsFunc(atEnd, func(e udiff.Edit) bool { return !strings.HasSuffix(e.New, "\n") })
}

// hunks returns a unified diff without the names of the files.
func hunks(base string, edits []udiff.Edit) string {
	diff, _ := udiff.ToUnified("", "", base, edits, 2) // the edits were made of this text
	return diff[max(0, strings.Index(diff, "@@")):]
}
