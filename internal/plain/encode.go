package plain

import (
	"encoding/base64"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/ebimiso/ebimiso/internal/jsonscan"
	"github.com/ebimiso/ebimiso/internal/raw"
)

// Entity is an entity within a value.
type Entity uint64

const (
	maxDepth    = 1000
	goldenRatio = 0x9e3779b97f4a7c15 // multiplying by it mixes a number into its top bits
)

// Encoder appends values to a text as JSON. A struct is the list of its saved
// fields, up to the last that is not zero. Any other zero is written as 0.
type Encoder struct {
	Text []byte // only zeros may be cut from its end, since recent points into it
	Err  error  // the first

	// ID returns an entity's id, or with gone its number among those that have none.
	ID func(Entity) (id uint64, gone bool)

	depth  int
	recent [256]writtenFloat // by a hash; copying a number is much faster than formatting it
}

type writtenFloat struct {
	value      float64
	start, end int
}

// Encode appends the addressable v, and reports whether it is other than zero.
func (e *Encoder) Encode(v reflect.Value) (nonzero bool) {
	return e.item(formOf(v.Type()), addressOf(v))
}

// Reserve doubles the text's room when little is left. Append alone would copy a large text many more times.
func (e *Encoder) Reserve() {
	if cap(e.Text)-len(e.Text) < 1024 {
		e.Text = slices.Grow(e.Text, max(len(e.Text), 4096))
	}
}

func (e *Encoder) item(f *form, p raw.Pointer) (nonzero bool) {
	if nonzero = e.nonzero(f, p); !nonzero {
		e.Text = append(e.Text, '0')
	}
	return nonzero
}

// nonzero appends a value unless it is zero.
func (e *Encoder) nonzero(f *form, p raw.Pointer) bool {
	switch f.class {
	case scalar:
		if f.kind == reflect.Float64 {
			return e.float(*raw.As[float64](p), 64)
		}
		return e.scalar(f, p)
	case record:
		return e.record(f, p)
	case entity:
		if *raw.As[Entity](p) == 0 {
			return false
		}
		id, gone := e.ID(*raw.As[Entity](p))
		e.Text = appendEntity(e.Text, id, gone)
		return true
	case list:
		return e.list(f, p)
	case coded:
		return e.coded(f.at(p))
	case dynamic:
		return e.dynamic(raw.As[Dynamic](p))
	case loose:
		e.Text = appendMapped(e.Text, raw.As[Loose](p).Text, func(id uint64, _ bool) (uint64, bool) { return e.ID(Entity(id)) })
		return true
	}
	return false
}

func (e *Encoder) record(f *form, p raw.Pointer) bool {
	start, end, separator := len(e.Text), len(e.Text), byte('[')
	for i := range f.saved {
		e.Text, separator = append(e.Text, separator), ','
		if field := &f.saved[i]; e.nonzero(field.form, raw.Offset(p, field.offset)) {
			end = len(e.Text)
		} else {
			e.Text = append(e.Text, '0')
		}
	}
	if e.Text = e.Text[:end]; end > start {
		e.Text = append(e.Text, ']')
	}
	return end > start
}

func (e *Encoder) list(f *form, p raw.Pointer) bool {
	start, nonzero := len(e.Text), f.kind == reflect.Slice
	if nonzero && *raw.Slice(p) == nil {
		return false
	}
	if e.depth++; e.depth > maxDepth && e.Err == nil {
		e.Err = fmt.Errorf("it nests more than %d deep, or contains itself", maxDepth)
	}
	e.Text = append(e.Text, '[')
	first, count := f.items(p)
	for i := 0; i < count && e.Err == nil; i++ {
		if e.Reserve(); i > 0 {
			e.Text = append(e.Text, ',')
		}
		nonzero = e.item(f.item, raw.Item(first, i, f.item.size)) || nonzero
	}
	e.depth--
	if e.Text = append(e.Text, ']'); !nonzero {
		e.Text = e.Text[:start]
	}
	return nonzero
}

func (e *Encoder) coded(v reflect.Value) bool {
	if v.IsZero() {
		return false
	}
	data, _, err := marshal(v)
	if e.Err == nil {
		e.Err = err
	}
	e.Text = appendBytes(e.Text, data)
	return true
}

func appendBytes(text, data []byte) []byte {
	return append(base64.StdEncoding.AppendEncode(append(text, '"'), data), '"')
}

func (e *Encoder) scalar(f *form, p raw.Pointer) bool {
	start := len(e.Text)
	switch {
	case f.kind == reflect.Bool:
		if *raw.As[bool](p) {
			e.Text = append(e.Text, "true"...)
		}
	case f.kind <= reflect.Int64:
		unused := 64 - 8*f.size // shifting by it spreads the sign
		if n := int64(loadBits(p, f.size)<<unused) >> unused; n != 0 {
			e.Text = strconv.AppendInt(e.Text, n, 10)
		}
	case f.kind <= reflect.Uint64:
		if n := loadBits(p, f.size); n != 0 {
			e.Text = strconv.AppendUint(e.Text, n, 10)
		}
	case f.kind == reflect.Float32:
		return e.float(float64(*raw.As[float32](p)), 32)
	case !utf8.ValidString(*raw.As[string](p)):
		e.Text = append(appendBytes(append(e.Text, `{"bytes":`...), []byte(*raw.As[string](p))), '}')
	case *raw.As[string](p) != "":
		e.Text = jsonscan.AppendString(e.Text, *raw.As[string](p))
	}
	return len(e.Text) > start
}

func loadBits(p raw.Pointer, size uintptr) uint64 {
	switch size {
	case 1:
		return uint64(*raw.As[uint8](p))
	case 2:
		return uint64(*raw.As[uint16](p))
	case 4:
		return uint64(*raw.As[uint32](p))
	}
	return *raw.As[uint64](p)
}

func (e *Encoder) float(x float64, bits int) bool {
	if math.Float64bits(x) == 0 {
		return false
	}
	e.appendFloat(x, bits)
	return true
}

func (e *Encoder) appendFloat(x float64, bits int) {
	switch recent := &e.recent[math.Float64bits(x)*goldenRatio>>56]; {
	case x-x != 0:
		e.Text = append(strconv.AppendFloat(append(e.Text, '"'), x, 'g', -1, bits), '"') // NaN or infinite
	case bits == 32 || x == 0:
		e.Text = strconv.AppendFloat(e.Text, x, 'g', -1, bits)
	case recent.value == x:
		e.Text = append(e.Text, e.Text[recent.start:recent.end]...)
	default:
		start := len(e.Text)
		e.Text = strconv.AppendFloat(e.Text, x, 'g', -1, 64)
		*recent = writtenFloat{x, start, len(e.Text)}
	}
}
