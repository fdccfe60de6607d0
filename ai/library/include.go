package library

import (
	"fmt"
	"io/fs"
	"path"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/ebimiso/ebimiso/internal/document"
)

// maxIncludeDepth is how many folders deep below the loaded one a project's path is looked for.
const maxIncludeDepth = 32

// include reads the file that ref names, and makes ref that file's id.
func (b *batch) include(from *file, ref *yaml.Node, folder string) {
	name, err := findInclude(b.fsys, folder, from.path, ref.Value)
	if err != nil {
		from.Errorf(document.Of(ref), "%v", err)
		b.unreadable[ref.Value] = true
		return
	}
	ref.Value = b.open(name, folder).ID
}

// findInclude returns the file within folder that the file from means by a path. The path starts
// at that file or, if it begins with a slash as GAIA's do, at the folder of the Unity project.
func findInclude(fsys fs.FS, folder, from, written string) (string, error) {
	given := strings.ReplaceAll(written, `\`, "/")
	inProject, rooted := strings.CutPrefix(given, "/")
	if !rooted {
		switch name := path.Join(path.Dir(from), given); {
		case isAbsolute(given) || !within(fsys, folder, name):
			return "", fmt.Errorf("%q leads out of the folder being loaded; move the file inside it", written)
		case isBehaviourFile(fsys, name):
			return name, nil
		case !strings.HasPrefix(given, "Assets/"): // Unity itself writes no slash in front
			return "", fmt.Errorf("there is no behaviour file %q; give its path from this file", written)
		}
	}
	switch found := findInProject(fsys, folder, from, path.Clean(inProject)); len(found) {
	case 0:
		return "", fmt.Errorf("%q leads out of the folder being loaded, or to no behaviour file in it; load a folder that holds both files, or give the path from this file", written)
	case 1:
		return found[0], nil
	default:
		return "", fmt.Errorf("%q could mean %s or %s; give the path from this file", written, found[0], found[1])
	}
}

// findInProject returns the files within folder that a path from the project's folder may mean.
// An fs.FS does not tell where it lies, so the project's folder may be in it or above it.
func findInProject(fsys fs.FS, folder, from, name string) (found []string) {
	if !fs.ValidPath(name) {
		return nil
	}
	try := func(candidate string) {
		if isBehaviourFile(fsys, candidate) && within(fsys, folder, candidate) {
			found = append(found, candidate)
		}
	}
	steps := strings.Split(name, "/")
	projectSeen := false // the including file's own path shows where the project's folder is
	for dir := from; dir != path.Dir(dir); {
		dir = path.Dir(dir)
		try(path.Join(dir, name))
		projectSeen = projectSeen || path.Base(dir) == steps[0]
	}
	if projectSeen || len(found) > 0 {
		return found
	}
	for i := max(1, len(steps)-1-maxIncludeDepth); i < len(steps); i++ { // the first i steps lead to folder
		try(path.Join(folder, path.Join(steps[i:]...)))
	}
	return found
}

func isBehaviourFile(fsys fs.FS, name string) bool {
	_, err := fs.Stat(fsys, name)
	return err == nil && document.FormatOf(name) != document.NoFormat
}
