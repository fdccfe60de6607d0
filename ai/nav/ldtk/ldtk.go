// Package ldtk reads the projects of the LDtk editor (ldtk.io) as levels for agents.
//
// It reads projects with several levels or worlds, and with levels in separate files. It
// opens no images. docs/levels.md has the rules and the limits of size.
package ldtk

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"slices"

	"golang.org/x/text/unicode/norm"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/nav/internal/levelfile"
	"github.com/ebimiso/ebimiso/ai/nav/level"
)

// Load reads one level of a project, and builds it as the options say. The level is named by
// its identifier, by "World/Level" or by its iid, and "" is the first. Its top left corner is at (0, 0).
func Load(files fs.FS, project, name string, options level.Options) (*level.Level, error) {
	r, err := open(files, project)
	if err != nil {
		return nil, err
	}
	found, err := r.find(name)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", r.level.File, err)
	}
	if err := r.readLevel(found); err != nil {
		return nil, fmt.Errorf("%s: level %.80s: %w", r.level.File, found.name, err)
	}
	if err := r.level.Build(options); err != nil {
		return nil, err
	}
	return r.level, nil
}

// Levels returns the names of a project's levels, in order, as [Load] takes them.
func Levels(files fs.FS, project string) ([]string, error) {
	r, err := open(files, project)
	if err != nil {
		return nil, err
	}
	return namesOf(r.listed), nil
}

type reader struct {
	levelfile.Reader
	project  project
	listed   []listing
	level    *level.Level
	tilesets map[int]*tileset
	byIID    map[string]*level.Object
	isRound  map[string]bool   // by the identifier of an entity
	nameOf   map[string]string // each level's, by its iid
}

// listing is a level as the project lists it.
type listing struct {
	*levelEntry
	name, fullName string // the second has its world's too
	inWorld        ai.Vec2
}

func open(files fs.FS, name string) (*reader, error) {
	r := &reader{
		Reader: levelfile.Reader{Files: files}, level: &level.Level{File: levelfile.Resolve("", name)},
		tilesets: map[int]*tileset{}, byIID: map[string]*level.Object{}, nameOf: map[string]string{}, isRound: map[string]bool{},
	}
	err := r.read(r.level.File, &r.project)
	if err == nil {
		err = r.listLevels()
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", r.level.File, err)
	}
	return r, nil
}

func (r *reader) read(name string, into any) error {
	file, err := r.Read(name)
	if err != nil {
		return err
	}
	return file.JSON(into, bulk...)
}

func (r *reader) listLevels() error {
	uses := map[string]int{}
	for _, w := range append(r.project.Worlds, r.project.world) {
		if len(w.Identifier) > levelfile.MaxName {
			return fmt.Errorf("the name of world %.40q is longer than %d bytes; shorten it", w.Identifier, levelfile.MaxName)
		}
		var next ai.Vec2 // a linear layout does not save its levels' places
		for i := range w.Levels {
			entry := &w.Levels[i]
			at := ai.Vec2{X: entry.WorldX, Y: entry.WorldY}
			switch w.WorldLayout {
			case "LinearHorizontal":
				at, next.X = next, next.X+float64(entry.PxWid)
			case "LinearVertical":
				at, next.Y = next, next.Y+float64(entry.PxHei)
			}
			r.listed = append(r.listed, listing{entry, entry.Identifier, cmp.Or(w.Identifier, "World") + "/" + entry.Identifier, at})
			uses[entry.Identifier]++
		}
	}
	for i, l := range r.listed {
		if uses[l.name] > 1 {
			r.listed[i].name = l.fullName
		}
		r.nameOf[l.IID] = r.listed[i].name
	}
	switch {
	case r.project.LayerInstances != nil:
		return errors.New("it is the file of one level; name its project, the .ldtk file, and the level")
	case len(r.listed) == 0:
		return errors.New("it has no levels; name an LDtk project, a .ldtk file")
	}
	return nil
}

func (r *reader) find(name string) (listing, error) {
	if name == "" {
		return r.listed[0], nil
	}
	found := slices.DeleteFunc(slices.Clone(r.listed), func(l listing) bool {
		return norm.NFC.String(l.Identifier) != norm.NFC.String(name) && l.fullName != name && l.IID != name
	})
	switch len(found) {
	case 0:
		return listing{}, fmt.Errorf("there is no level %q; %s", name, levelfile.Choices(name, namesOf(r.listed)))
	case 1:
		return found[0], nil
	}
	return listing{}, fmt.Errorf("%d levels are called %q; %s", len(found), name, levelfile.Choices("", namesOf(found)))
}

func namesOf(listed []listing) (names []string) {
	for _, l := range listed {
		names = append(names, l.name)
	}
	return names
}

func (r *reader) readLevel(found listing) (err error) {
	entry, l := found.levelEntry, r.level
	if entry.LayerInstances == nil && entry.ExternalRelPath != "" {
		path := levelfile.Resolve(l.File, entry.ExternalRelPath)
		entry = new(levelEntry)
		if err := r.read(path, entry); err != nil {
			return fmt.Errorf("its file %s: %w", path, err)
		}
	}
	if entry.LayerInstances == nil {
		return errors.New("it has no layers; save the project again in LDtk")
	}
	side := float64(r.project.DefaultGridSize)
	if len(entry.LayerInstances) > 0 && !slices.ContainsFunc(entry.LayerInstances, func(e layerEntry) bool { return e.GridSize == side }) {
		side = entry.LayerInstances[0].GridSize
	}
	l.Name, l.InWorld = found.name, found.inWorld
	l.Layout = level.Layout{Orientation: level.Orthogonal, TileSize: ai.Vec2{X: side, Y: side}, Size: ai.Vec2{X: float64(entry.PxWid), Y: float64(entry.PxHei)}}
	l.Width, l.Height = cellsIn(l.Size.X, side), cellsIn(l.Size.Y, side)
	if err := levelfile.CheckSize(l.Width, l.Height, l.TileSize); err != nil {
		return err
	}
	if err := r.Spend(levelfile.Layers, len(entry.LayerInstances)); err != nil {
		return err
	}
	r.readDefinitions()
	for _, layer := range entry.LayerInstances {
		for _, e := range layer.EntityInstances {
			r.byIID[e.IID] = new(level.Object) // made before any is read, so that fields can refer to them
		}
	}
	if l.Properties, err = r.properties(entry.FieldInstances, &level.Layer{TileSize: l.TileSize}); err != nil {
		return err
	}
	for _, e := range slices.Backward(entry.LayerInstances) { // LDtk lists the top one first
		if err := r.readLayer(&e); err != nil {
			return fmt.Errorf("layer %.80q: %w", e.Identifier, err)
		}
	}
	return nil
}

func cellsIn(pixels, side float64) int {
	return int(max(-1, min(math.Ceil(pixels/max(side, 1)), math.MaxInt32)))
}

func (r *reader) readDefinitions() {
	for _, def := range r.project.Defs.Entities {
		r.level.Classes = append(append(r.level.Classes, def.Identifier), def.Tags...)
		r.isRound[def.Identifier] = def.RenderMode == "Ellipse"
	}
	for _, def := range r.project.Defs.Tilesets {
		for _, tag := range def.EnumTags {
			r.level.Classes = append(r.level.Classes, tag.EnumValueID)
		}
	}
}
