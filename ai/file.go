package ai

import (
	"errors"
	"io/fs"
	"reflect"
)

// File is a parameter that names a data file, such as a network's weights. A
// behaviour file gives it as a path from its own folder. From Go, give FS too.
// A library reads the file again at each reload, also for a graph from its Define.
type File struct {
	FS   fs.FS  `ai:"-"`
	Path string `ai:"-"`
}

// String returns the path.
func (f File) String() string { return f.Path }

// MarshalText returns the path.
func (f File) MarshalText() ([]byte, error) { return []byte(f.Path), nil }

// UnmarshalText makes f the file at a path from the behaviour file.
func (f *File) UnmarshalText(path []byte) error {
	*f = File{Path: string(path)}
	return nil
}

// ReadFile returns what parse makes of a data file's bytes, which it must not
// change. Nodes of one graph that name the same file share one result, so that
// must not change either. Report an error with [Builder.Errorf]. For a file
// that is missing, it is an [fs.ErrNotExist].
func ReadFile[T any](b *Builder, f File, parse func(data []byte) (T, error)) (T, error) {
	key := fileUse{b.scope.def, f.Path, reflect.TypeFor[T]()}
	if earlier, ok := b.comp.files[key].(parsedFile[T]); ok && f.FS == nil {
		return earlier.value, earlier.err
	}
	var parsed parsedFile[T]
	var data []byte
	if data, parsed.err = b.scope.def.read(f); parsed.err == nil {
		parsed.value, parsed.err = parse(data)
	}
	if f.FS == nil { // an fs.FS need not be comparable, so it cannot be part of the key
		b.comp.files[key] = parsed
	}
	return parsed.value, parsed.err
}

// fileUse is a data file, as one definition names it, read as one type.
type fileUse struct {
	from *Definition
	path string
	as   reflect.Type
}

type parsedFile[T any] struct {
	value T
	err   error
}

func (d *Definition) read(f File) ([]byte, error) {
	switch {
	case f.Path == "":
		return nil, errors.New("the path is empty; give one")
	case d.ReadFile != nil:
		return d.ReadFile(f)
	case f.FS == nil:
		return nil, errors.New("the File has no FS; give it one, such as os.DirFS(\".\")")
	}
	return fs.ReadFile(f.FS, f.Path)
}
