package game

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/moby/sys/atomicwriter"
)

// saveFormat rises when older demos could not read a scene's state.
const saveFormat = 1

// saveFile is what -save and F5 write.
type saveFile struct {
	Format int             `json:"demo_format"`
	Scene  string          `json:"scene"`
	State  json.RawMessage `json:"state"`
}

// write replaces the file at path only once the new one is whole.
func (f saveFile) write(path string) error {
	text, err := json.Marshal(f)
	if err == nil {
		err = atomicwriter.WriteFile(path, append(text, '\n'), 0o644)
	}
	if err != nil {
		return fmt.Errorf("cannot save to %s: %w", path, err)
	}
	return nil
}

// readSave reads a save of the scene with that name, or of any scene for "".
func readSave(path, wanted string) (saveFile, error) {
	var f saveFile
	text, err := os.ReadFile(path)
	if err != nil {
		return f, fmt.Errorf("cannot load: %w", err)
	}
	err = json.Unmarshal(text, &f)
	_, malformed := errors.AsType[*json.SyntaxError](err)
	switch {
	case malformed:
		err = fmt.Errorf("it is cut short, damaged or no save at all (%w)", err)
	case f.Format > saveFormat:
		err = fmt.Errorf("it has format %d, and this demo reads up to %d; use a newer demo", f.Format, saveFormat)
	case err != nil || f.Format < 1 || f.State == nil:
		err = errors.New("it is no save of the demo; make one with -save or F5")
	case findListing(f.Scene) < 0:
		err = fmt.Errorf("it is a save of %q, and this demo has only %s", f.Scene, sceneNames())
	case wanted != "" && f.Scene != wanted:
		err = fmt.Errorf("it is a save of %s, not of %s; use -scene %[1]s", f.Scene, wanted)
	}
	if err != nil {
		return f, fmt.Errorf("cannot load %s: %w", path, err)
	}
	return f, nil
}

// quickSaves are the saves of F5 and F9, one for each scene.
type quickSaves struct {
	folder string              // empty where there are no files, as in a browser
	kept   map[string]saveFile // in that case
}

var errNoQuickSave = errors.New("there is no save of this scene yet; F5 makes one")

func newQuickSaves() quickSaves {
	folder, err := os.UserConfigDir()
	if err != nil {
		return quickSaves{kept: map[string]saveFile{}}
	}
	return quickSaves{folder: filepath.Join(folder, "ebimiso")}
}

// place says where a scene's save is.
func (q quickSaves) place(scene string) string {
	if q.folder == "" {
		return "memory, until the demo is closed"
	}
	return filepath.Join(q.folder, scene+".json")
}

func (q quickSaves) write(f saveFile) error {
	if q.folder == "" {
		q.kept[f.Scene] = f
		return nil
	}
	if err := os.MkdirAll(q.folder, 0o777); err != nil {
		return fmt.Errorf("cannot save: %w", err)
	}
	return f.write(q.place(f.Scene))
}

func (q quickSaves) read(scene string) (saveFile, error) {
	if q.folder == "" {
		if f, ok := q.kept[scene]; ok {
			return f, nil
		}
		return saveFile{}, errNoQuickSave
	}
	f, err := readSave(q.place(scene), scene)
	if errors.Is(err, fs.ErrNotExist) {
		err = errNoQuickSave
	}
	return f, err
}
