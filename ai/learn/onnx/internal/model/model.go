// Package model reads the parts of an ONNX file that a feed-forward network
// uses. The field numbers are those of onnx.proto.
package model

import (
	"bytes"
	"errors"
	"fmt"
)

// Limits that keep a small file from taking much memory.
const (
	maxParts = 100_000 // nodes, tensors, attributes and names together
	maxList  = 4096    // numbers in one attribute or shape
)

// Model is a file's graph. It refers to the bytes that it was read from.
type Model struct {
	Size    int   // of the file, in bytes
	Opset   int64 // the version of the standard operators
	Nodes   []Node
	Weights map[string]*Tensor
	Inputs  []Value
	Outputs []Value
}

// Node is one use of an operator. An optional input or output that is left out has an empty name.
type Node struct {
	Name, Operator  string // an operator that is not standard has its domain in front
	Inputs, Outputs []string
	Attributes      map[string]*Attribute
}

// Attribute is a setting of a node. A single number is a list of one.
type Attribute struct {
	Floats []float32
	Ints   []int64
	Text   string
	Tensor *Tensor
}

// Value is an input or an output of the graph.
type Value struct {
	Name     string
	Type     Type
	HasShape bool
	Shape    []int64 // -1 for a size that the file leaves open
}

// Read parses a file. It decodes no weights yet.
func Read(data []byte) (*Model, error) {
	switch {
	case bytes.HasPrefix(data, []byte("PK\x03\x04")):
		return nil, errors.New("it is a zip file, such as a checkpoint of Stable-Baselines3 or PyTorch; export the network with torch.onnx.export")
	case bytes.HasPrefix(data, []byte("version https://git-lfs")):
		return nil, errors.New("it is a Git LFS pointer; fetch the file itself with git lfs pull")
	}
	r, m := &reader{}, &Model{Size: len(data), Weights: map[string]*Tensor{}}
	for f := range r.fields(data) {
		switch f.number {
		case 7:
			r.graph(f.bytes, m)
		case 8:
			r.opset(f.bytes, m)
		}
	}
	if r.err == nil && (len(m.Outputs) == 0 || m.Opset == 0) {
		r.err = errDamaged
	}
	return m, r.err
}

func (r *reader) opset(data []byte, m *Model) {
	var domain string
	var version int64
	for f := range r.fields(data) {
		switch f.number {
		case 1:
			domain = string(f.bytes)
		case 2:
			version = int64(f.bits)
		}
	}
	if isStandard(domain) {
		m.Opset = version
	}
}

func isStandard(domain string) bool { return domain == "" || domain == "ai.onnx" }

func (r *reader) graph(data []byte, m *Model) {
	for f := range r.fields(data) {
		switch f.number {
		case 1:
			m.Nodes = append(m.Nodes, r.node(f.bytes))
		case 5:
			t := r.tensor(f.bytes)
			m.Weights[t.Name] = t
		case 11:
			m.Inputs = append(m.Inputs, r.value(f.bytes))
		case 12:
			m.Outputs = append(m.Outputs, r.value(f.bytes))
		case 15:
			r.fail(errors.New("it has sparse weights; export them as dense tensors"))
		}
	}
}

func (r *reader) node(data []byte) Node {
	r.countPart()
	n, domain := Node{Attributes: map[string]*Attribute{}}, ""
	for f := range r.fields(data) {
		switch f.number {
		case 1:
			n.Inputs = append(n.Inputs, r.name(f))
		case 2:
			n.Outputs = append(n.Outputs, r.name(f))
		case 3:
			n.Name = r.name(f)
		case 4:
			n.Operator = r.name(f)
		case 5:
			name, a := r.attribute(f.bytes)
			n.Attributes[name] = a
		case 7:
			domain = r.name(f)
		}
	}
	if !isStandard(domain) {
		n.Operator = domain + "." + n.Operator
	}
	return n
}

func (r *reader) attribute(data []byte) (name string, a *Attribute) {
	r.countPart()
	a = &Attribute{}
	for f := range r.fields(data) {
		switch f.number {
		case 1:
			name = r.name(f)
		case 2, 7:
			for bits := range r.numbers(f, fixed32) {
				a.Floats = appendLimited(r, a.Floats, floatOf(bits))
			}
		case 3, 8:
			for bits := range r.numbers(f, varint) {
				a.Ints = appendLimited(r, a.Ints, int64(bits))
			}
		case 4:
			a.Text = string(f.bytes)
		case 5:
			a.Tensor = r.tensor(f.bytes)
		}
	}
	return name, a
}

func (r *reader) value(data []byte) (v Value) {
	r.countPart()
	for f := range r.fields(data) {
		switch f.number {
		case 1:
			v.Name = r.name(f)
		case 2:
			for sort := range r.fields(f.bytes) {
				if sort.number == 1 { // a tensor, and not a sequence or a map
					r.tensorType(sort.bytes, &v)
				}
			}
		}
	}
	return v
}

func (r *reader) tensorType(data []byte, v *Value) {
	for f := range r.fields(data) {
		switch f.number {
		case 1:
			v.Type = Type(f.bits)
		case 2:
			v.HasShape = true
			for dimension := range r.fields(f.bytes) {
				size := int64(-1)
				for given := range r.fields(dimension.bytes) {
					if given.number == 1 {
						size = int64(given.bits)
					}
				}
				v.Shape = appendLimited(r, v.Shape, size)
			}
		}
	}
}

func appendLimited[T any](r *reader, list []T, item T) []T {
	if len(list) >= maxList {
		r.fail(fmt.Errorf("an attribute or a shape has more than %d numbers; export a smaller network", maxList))
	}
	return append(list, item)
}
