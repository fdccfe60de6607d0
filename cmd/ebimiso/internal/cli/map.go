package cli

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"

	"github.com/ebimiso/ebimiso/ai/nav/ldtk"
	"github.com/ebimiso/ebimiso/ai/nav/level"
	"github.com/ebimiso/ebimiso/ai/nav/tiled"
	"github.com/ebimiso/ebimiso/cmd/ebimiso/internal/levelmap"
)

func prepareMap(flags *pflag.FlagSet) func(invocation) error {
	var options level.Options
	flags.StringArrayVar(&options.Walls, "walls", nil, "a `layer`, class or IntGrid value that is walls; may be repeated")
	flags.StringArrayVar(&options.Ignore, "ignore", nil, "a `layer` or class to leave out of the map; may be repeated")
	flags.StringVar(&options.Prefix, "prefix", "", "a prefix for the names of properties such as cost")
	cellSize := flags.Float64("cell", 0, "the side of a cell in the picture and the summary; the level's own by default")
	name := flags.String("level", "", "the level of an LDtk project; the first by default")
	output := flags.StringP("output", "o", "", "write a picture to this SVG `file`")
	asJSON := flags.Bool("json", false, "print the level's width, height, walls and objects as a line of JSON")
	return func(call invocation) error {
		if len(call.files) > 1 {
			return usageError(call.files[1] + " is one argument too many")
		}
		if *output != "" && !strings.EqualFold(filepath.Ext(*output), ".svg") {
			return usageError(fmt.Sprintf("-o is %q; name a file that ends in .svg", *output))
		}
		l, err := call.loadLevel(*name, options)
		if err != nil {
			return err
		}
		counts := levelmap.Count(l, options.Walls)
		if options.CellSize = *cellSize; options.CellSize != 0 {
			if err := l.Build(options); err != nil {
				return err
			}
		}
		if *output != "" {
			picture, err := levelmap.SurveyOf(l).SVG()
			if err != nil {
				return err
			}
			if err := os.WriteFile(*output, picture, 0o666); err != nil {
				return err
			}
		}
		switch {
		case *asJSON:
			return json.NewEncoder(call.stdout).Encode(counts)
		case *output == "":
			_, err = fmt.Fprint(call.stdout, levelmap.SurveyOf(l).Summary())
		}
		return err
	}
}

// loadLevel reads from the root of the disk, since a tileset may lie in any folder above the level.
func (call invocation) loadLevel(name string, options level.Options) (l *level.Level, err error) {
	given := call.files[0]
	full, err := filepath.Abs(given)
	if err != nil {
		return nil, err
	}
	root := filepath.VolumeName(full) + string(filepath.Separator)
	files, path := os.DirFS(root), filepath.ToSlash(full[len(root):])

	var levels []string
	ending := strings.ToLower(filepath.Ext(path))
	if ending == ".json" || strings.HasPrefix(ending, ".ldtk") {
		levels, err = ldtk.Levels(files, path)
	}
	switch {
	case levels != nil:
		if l, err = ldtk.Load(files, path, name, options); name == "" && len(levels) > 1 {
			fmt.Fprintf(call.stderr, "%s: this is the first level; --level takes any of %q\n", given, levels)
		}
	case !strings.HasPrefix(ending, ".ldtk"): // both editors can save .json
		notLDtk := err
		switch l, err = tiled.Load(files, path, options); {
		case err == nil && name != "" && name != l.Name:
			err = fmt.Errorf("%s: there is no level %q; a Tiled map is one level, %q", path, name, l.Name)
		case err != nil && notLDtk != nil && mentionsLDtk(full):
			err = notLDtk
		}
	}
	if err != nil {
		return nil, errors.New(asGiven(err.Error(), path, given))
	}
	l.File = given
	return l, nil
}

// mentionsLDtk looks for the editor's header or its version at the start of a file.
func mentionsLDtk(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, 1<<10)) // what cannot be read mentions nothing
	return bytes.Contains(start, []byte("LDtk")) || bytes.Contains(start, []byte(`"jsonVersion"`))
}

// asGiven rewrites the paths in a message, which start at the root, to start where the user's did.
func asGiven(message, path, given string) string {
	var pairs []string
	folder, shown := filepath.Dir(path), filepath.Dir(given)
	for ; folder != "."; folder, shown = filepath.Dir(folder), filepath.Join(shown, "..") {
		from, to := filepath.ToSlash(folder)+"/", strings.TrimPrefix(filepath.ToSlash(shown)+"/", "./")
		pairs = append(pairs, " "+from, " "+to, "\n"+from, "\n"+to)
	}
	return strings.NewReplacer(pairs...).Replace("\n" + message)[1:]
}
