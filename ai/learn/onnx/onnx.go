// Package onnx gives a policy its neural network from an ONNX file. It runs the
// feed-forward networks that Stable-Baselines3 and PyTorch export, in pure Go.
//
// To do this, start here:
//
//   - let behaviour files use policy: register [Kind] with their library
//   - make a policy in Go: [Policy]
//
// It is a package of its own so that only the games that use it link protobuf.
// docs/policies.md lists the operators and the limits.
package onnx

import (
	"io/fs"
	"path"
	"strings"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/learn"
	"github.com/ebimiso/ebimiso/ai/learn/onnx/internal/eval"
	"github.com/ebimiso/ebimiso/ai/learn/onnx/internal/model"
)

// Kind returns the policy kind, able to read ONNX files. Give it to a library
// with the game's leaves: systems.NewLibrary(onnx.Kind()).
func Kind() ai.Part { return learn.Policy(Loader{}, ai.File{}) }

// Policy returns a policy whose network is an ONNX file, which is read when the graph is compiled.
func Policy(fsys fs.FS, name string) learn.PolicyNode {
	return learn.Policy(Loader{}, ai.File{FS: fsys, Path: name})
}

// Loader reads ONNX files. A trainer can use it to load the policies that it does not
// train.
type Loader struct{}

// Load implements [learn.Loader].
func (Loader) Load(b *ai.Builder, spec learn.PolicySpec) (learn.Network, error) {
	if spec.File.Path == "" {
		return nil, nil
	}
	file, err := ai.ReadFile(b, spec.File, parse)
	if err != nil {
		return nil, err
	}
	compiled, known := file.byOutput[spec.Output]
	if !known {
		folder := path.Dir(strings.ReplaceAll(spec.File.Path, `\`, "/"))
		compiled.program, compiled.err = eval.Compile(file.model, spec.Output, func(name string) ([]byte, error) {
			return ai.ReadFile(b, ai.File{FS: spec.File.FS, Path: path.Join(folder, name)}, func(data []byte) ([]byte, error) { return data, nil })
		})
		file.byOutput[spec.Output] = compiled
	}
	if compiled.err != nil {
		return nil, compiled.err
	}
	return network{compiled.program}, nil
}

// parsedFile lets the policies of one graph share their weights. It is used only while that graph is compiled.
type parsedFile struct {
	model    *model.Model
	byOutput map[string]compilation
}

type compilation struct {
	program *eval.Program
	err     error
}

func parse(data []byte) (parsedFile, error) {
	m, err := model.Read(data)
	return parsedFile{m, map[string]compilation{}}, err
}

type network struct{ *eval.Program }

func (n network) Decide(c *ai.Context, inputs, outputs []float32) {
	n.Run(ai.Scratch[eval.Workspace](c), inputs, outputs)
}
