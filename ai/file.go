package ai

import (
	"errors"
	"io/fs"
	"reflect"
)

// File is a parameter that names a data file, such as a network's weights. In a behaviour
// file, it is a path relative to that file's folder. In Go, set FS too. A library reads
// the data file again at each reload, even for a graph that was added with the library's
// Define.
type File struct {
	FS   fs.FS  `ai:"-"`
	Path string `ai:"-"`
}

// String returns the path.
func (f File) String() string { return f.Path }

// MarshalText returns the path.
func (f File) MarshalText() ([]byte, error) { return []byte(f.Path), nil }

// UnmarshalText sets f to a path that is relative to the behaviour file.
func (f *File) UnmarshalText(path []byte) error {
	*f = File{Path: string(path)}
	return nil
}

// ReadFile reads a data file, and returns the result of calling parse on its bytes. It is
// for authors of node kinds. parse must not modify the bytes. Nodes of one graph that
// name the same file share one result, so do not modify that either. Report any error
// with [Builder.Errorf]. The error for a missing file is an [fs.ErrNotExist].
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
