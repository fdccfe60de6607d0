package model

import (
	"errors"
	"fmt"
	"iter"
	"math"

	"google.golang.org/protobuf/encoding/protowire"
)

const (
	varint  = protowire.VarintType
	fixed32 = protowire.Fixed32Type
	fixed64 = protowire.Fixed64Type
)

// maxName is the most bytes in a name, since messages repeat names.
const maxName = 1024

var errDamaged = errors.New("it is not an ONNX file, or it is damaged or cut short; export it again")

// reader walks protobuf messages. After its first error, it yields nothing more.
type reader struct {
	err   error
	parts int
}

// field is one field of a message: bytes, or else a number.
type field struct {
	number protowire.Number
	wire   protowire.Type
	bytes  []byte
	bits   uint64
}

func (r *reader) fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

func (r *reader) countPart() {
	if r.parts++; r.parts > maxParts {
		r.fail(fmt.Errorf("it has more than %d nodes, tensors and names; export a smaller network", maxParts))
	}
}

func (r *reader) name(f field) string {
	if r.countPart(); len(f.bytes) > maxName {
		r.fail(fmt.Errorf("a name in it is longer than %d bytes; shorten it", maxName))
	}
	return string(f.bytes)
}

func (r *reader) fields(data []byte) iter.Seq[field] {
	return func(yield func(field) bool) {
		for len(data) > 0 && r.err == nil {
			var f field
			var n int
			if f.number, f.wire, n = protowire.ConsumeTag(data); n > 0 {
				if data = data[n:]; f.wire == protowire.BytesType {
					f.bytes, n = protowire.ConsumeBytes(data)
				} else {
					f.bits, n = consumeNumber(data, f.wire)
				}
			}
			if n < 0 {
				r.fail(errDamaged)
				return
			}
			if data = data[n:]; !yield(f) {
				return
			}
		}
	}
}

// numbers yields the items of a repeated field, which may be packed or given one at a time.
func (r *reader) numbers(f field, wire protowire.Type) iter.Seq[uint64] {
	return func(yield func(uint64) bool) {
		if f.wire == wire {
			yield(f.bits)
			return
		}
		for data := f.bytes; len(data) > 0 && r.err == nil; {
			bits, n := consumeNumber(data, wire)
			if n < 0 {
				r.fail(errDamaged)
				return
			}
			if data = data[n:]; !yield(bits) {
				return
			}
		}
	}
}

// consumeNumber returns a number's bits and its length, which is negative after an error.
func consumeNumber(data []byte, wire protowire.Type) (uint64, int) {
	switch wire {
	case varint:
		return protowire.ConsumeVarint(data)
	case fixed32:
		bits, n := protowire.ConsumeFixed32(data)
		return uint64(bits), n
	case fixed64:
		return protowire.ConsumeFixed64(data)
	}
	return 0, -1
}

func floatOf(bits uint64) float32 { return math.Float32frombits(uint32(bits)) }
