package model

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"strconv"
	"strings"

	"google.golang.org/protobuf/encoding/protowire"
)

// Type is the type of a tensor's elements.
type Type int32

// The types that can be read.
const (
	Float  Type = 1
	Uint8  Type = 2
	Int8   Type = 3
	Int32  Type = 6
	Int64  Type = 7
	Bool   Type = 9
	Double Type = 11
)

// encoding is how a file holds the elements of one type.
type encoding struct {
	width   int              // in raw data, in bytes
	field   protowire.Number // that lists them otherwise
	wire    protowire.Type   // in that field
	convert func(bits uint64) float32
}

var encodings = map[Type]encoding{
	Float:  {4, 4, fixed32, floatOf},
	Double: {8, 10, fixed64, func(bits uint64) float32 { return float32(math.Float64frombits(bits)) }},
	Int64:  {8, 7, varint, func(bits uint64) float32 { return float32(int64(bits)) }},
	Int32:  {4, 5, varint, func(bits uint64) float32 { return float32(int32(bits)) }},
	Int8:   {1, 5, varint, func(bits uint64) float32 { return float32(int8(bits)) }},
	Uint8:  {1, 5, varint, func(bits uint64) float32 { return float32(uint8(bits)) }},
	Bool:   {1, 5, varint, func(bits uint64) float32 { return float32(min(bits, 1)) }},
}

// Check returns an error for a type that cannot be read.
func (t Type) Check() error {
	if _, ok := encodings[t]; ok {
		return nil
	}
	name, known := map[Type]string{0: "no tensor", 4: "uint16", 5: "int16", 8: "string", 10: "float16", 12: "uint32", 13: "uint64", 16: "bfloat16"}[t]
	if !known {
		name = "number " + strconv.Itoa(int(t))
	}
	return fmt.Errorf("its type is %s; export the network in float32", name)
}

// Tensor is a constant whose elements have not been decoded. Its Shape is only what the file claims.
type Tensor struct {
	Name  string
	Type  Type
	Shape []int64

	message []byte
	raw     []byte
	side    map[string]string // where in a side file its elements are, if they are in one
}

func (r *reader) tensor(data []byte) *Tensor {
	r.countPart()
	t, side, external := &Tensor{message: data}, map[string]string{}, false
	for f := range r.fields(data) {
		switch f.number {
		case 1:
			for size := range r.numbers(f, varint) {
				t.Shape = appendLimited(r, t.Shape, int64(size))
			}
		case 2:
			t.Type = Type(f.bits)
		case 8:
			t.Name = r.name(f)
		case 9:
			t.raw = f.bytes
		case 13:
			var pair [3]string // by field number: the key, then the value
			for entry := range r.fields(f.bytes) {
				if entry.number <= 2 {
					pair[entry.number] = r.name(entry)
				}
			}
			side[pair[1]] = pair[2]
		case 14:
			external = f.bits == 1
		}
	}
	if external {
		t.side = side
	}
	return t
}

// Decode returns the tensor's elements, of which its shape says there are count.
// It allocates no more than the file really holds. sideFile reads a file that lies beside the model.
func (t *Tensor) Decode(count int, sideFile func(name string) ([]byte, error)) ([]float32, error) {
	if err := t.Type.Check(); err != nil {
		return nil, err
	}
	how, raw := encodings[t.Type], t.raw
	if t.side != nil {
		var err error
		if raw, err = t.fromSideFile(count*how.width, sideFile); err != nil {
			return nil, err
		}
	}
	values := make([]float32, len(raw)/how.width)
	for i := range values {
		var bits uint64
		for j, b := range raw[i*how.width:][:how.width] {
			bits |= uint64(b) << (8 * j)
		}
		values[i] = how.convert(bits)
	}
	r := &reader{}
	for f := range r.fields(t.message) {
		if f.number == how.field {
			for bits := range r.numbers(f, how.wire) {
				values = append(values, how.convert(bits))
			}
		}
	}
	if r.err == nil && len(values) != count {
		r.err = fmt.Errorf("its shape %v has %d elements, but the file holds %d; export the network again", t.Shape, count, len(values))
	}
	return values, r.err
}

func (t *Tensor) fromSideFile(length int, sideFile func(name string) ([]byte, error)) ([]byte, error) {
	const remedy = "export with external_data=False to have one file"
	name := t.side["location"]
	if !fs.ValidPath(name) || strings.ContainsAny(name, `\:`) {
		return nil, fmt.Errorf("it is in the side file %q, which is not within the network's folder; %s", name, remedy)
	}
	data, err := sideFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("it is in the side file %q, which is missing; put that beside the network, or %s", name, remedy)
	} else if err != nil {
		return nil, fmt.Errorf("it is in the side file %q: %w", name, err)
	}
	offset := 0
	if text, given := t.side["offset"]; given {
		offset, err = strconv.Atoi(text)
	}
	stated, hasLength := t.side["length"]
	if err != nil || offset < 0 || length > len(data)-offset || hasLength && stated != strconv.Itoa(length) {
		return nil, fmt.Errorf("the side file %q does not hold its %d bytes; copy both files from one export", name, length)
	}
	return data[offset:][:length], nil
}
