package server

import (
	"bytes"
	"context"
	"fmt"

	"github.com/ebimiso/ebimiso/editor/internal/folder"
	"github.com/ebimiso/ebimiso/editor/internal/kinds"
	"github.com/ebimiso/ebimiso/editor/internal/project"
	"github.com/ebimiso/ebimiso/editor/internal/scene"
	"github.com/ebimiso/ebimiso/editor/internal/splice"
	"github.com/ebimiso/ebimiso/editor/internal/tree"
	"github.com/ebimiso/ebimiso/internal/document"
)

type viewRequest struct {
	desk
	Marks tree.Marks `json:"marks"`
	Edit  *tree.Edit `json:"edit"`
	Text  *string    `json:"text"` // to put in the place of the file's
}

type viewResponse struct {
	Changes  map[string]change `json:"changes"`
	Selected string            `json:"selected"`
	Marks    tree.Marks        `json:"marks"`

	Native   bool              `json:"native"`
	Text     string            `json:"text"`
	Scene    *scene.Scene      `json:"scene"` // nil if the file cannot be read as nodes
	Why      string            `json:"why"`   // it cannot
	Kinds    []*kinds.Kind     `json:"kinds"`
	Palette  []paletteItem     `json:"palette"`
	Trusting bool              `json:"trusting"`
	Problems []problem         `json:"problems"`
	Graphs   map[string]string `json:"graphs"` // the file of each id; "" for a graph from Go
}

// change is a file before and after an edit.
type change struct {
	Before draft  `json:"before"`
	After  []byte `json:"after"`
}

type paletteItem struct {
	Name    string   `json:"name"`
	Role    string   `json:"role"`
	Family  string   `json:"family,omitempty"`
	Summary string   `json:"summary,omitempty"`
	Takes   []string `json:"takes,omitempty"` // the roles that it can hold
}

type problem struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Message string `json:"message"`
	Warning bool   `json:"warning,omitempty"`
	Node    string `json:"node,omitempty"`
}

// view makes an edit, if there is one, and draws the file.
func (s *Server) view(_ context.Context, r viewRequest) (*viewResponse, error) {
	s.working.Lock()
	defer s.working.Unlock()
	o, err := s.open(r.desk)
	if err != nil {
		return nil, err
	}
	if why := o.skipped[r.File]; why != nil {
		return nil, fmt.Errorf("%s cannot be opened: %w", r.File, why)
	}
	v := &viewResponse{Changes: map[string]change{}, Marks: r.Marks, Native: document.FormatOf(r.File) == document.Native}
	if err := v.edit(o, r); err != nil {
		return nil, err
	}
	v.draw(o)
	return v, nil
}

func (v *viewResponse) edit(o *opened, r viewRequest) error {
	edited := map[string][]byte{}
	switch {
	case r.Text != nil && v.Native:
		edited[r.File] = splice.Rewrite(o.files[r.File], *r.Text)
	case r.Edit != nil:
		t, err := tree.Read(o, r.File, r.Marks)
		if err != nil {
			return err
		}
		if v.Selected, v.Marks, err = t.Apply(*r.Edit); err != nil {
			return err
		}
		edited = o.Edited()
	}
	for name, data := range edited {
		before, drafted := o.Drafts[name]
		if !drafted {
			before = draft{o.disk[name], folder.Version(o.disk[name])}
		}
		if !bytes.Equal(before.Data, data) {
			v.Changes[name], o.files[name] = change{before, data}, data
		}
	}
	o.Project = project.New(o.Language, o.files)
	return nil
}

func (v *viewResponse) draw(o *opened) {
	report := o.Report()
	blamed := make([]string, len(report.Problems))
	v.Text, _ = new(document.Document).Text(o.files[o.File])
	if t, err := tree.Read(o, o.File, v.Marks); err != nil {
		v.Why = err.Error()
	} else {
		blamed = t.Blame(report.Problems)
		v.Scene, v.Kinds = t.Draw()
	}
	v.Problems, v.Graphs, v.Trusting = []problem{}, map[string]string{}, o.Trusting()
	for i, p := range report.Problems {
		v.Problems = append(v.Problems, problem{p.Place.File, p.Place.Line, p.Message, p.Warning, blamed[i]})
	}
	for _, id := range o.Kinds().Graphs {
		v.Graphs[id] = ""
	}
	for _, f := range report.Files {
		if f.ID != "" {
			v.Graphs[f.ID] = f.Path
		}
	}
	for _, k := range o.Palette() {
		item := paletteItem{Name: k.Name, Role: k.Role, Family: k.Family, Summary: k.Summary}
		for _, p := range k.Params {
			item.Takes = append(item.Takes, p.Takes...)
		}
		v.Palette = append(v.Palette, item)
	}
}

type copyRequest struct {
	desk
	Marks tree.Marks `json:"marks"`
	Node  string     `json:"node"`
}

func (s *Server) copy(_ context.Context, r copyRequest) (*tree.Clip, error) {
	s.working.Lock()
	defer s.working.Unlock()
	o, err := s.open(r.desk)
	if err != nil {
		return nil, err
	}
	t, err := tree.Read(o, r.File, r.Marks)
	if err != nil {
		return nil, err
	}
	return t.Copy(r.Node)
}
