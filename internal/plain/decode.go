package plain

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"math"
	"reflect"
	"strconv"

	"github.com/ebimiso/ebimiso/internal/jsonscan"
	"github.com/ebimiso/ebimiso/internal/raw"
)

// Decoder reads what an [Encoder] wrote. It also takes zeros that are spelt out, as in version 1 of saves.
type Decoder struct {
	// Entity undoes [Encoder.ID].
	Entity func(id uint64, gone bool) Entity

	r      jsonscan.Reader
	depth  int
	shapes map[string]*shape // by layout
	recent *[256]readFloat   // by a hash of how they begin; nil until a text is long enough to gain by it
}

type readFloat struct {
	text  []byte // and the byte that ended it
	value float64
}

var zeroText = []byte("0")

// from calls read with another text in the place of the one that is being read.
func (d *Decoder) from(text []byte, read func() error) error {
	if d.recent == nil && len(text) > 200 {
		d.recent = new([256]readFloat)
	}
	outer := d.r
	d.r = jsonscan.Reader{Text: text}
	err := read()
	if err == nil {
		err = d.r.End()
	}
	d.r = outer
	return err
}

// misfit is the error for a value that began at start.
func (d *Decoder) misfit(start int, layout string) error {
	value := jsonscan.Reader{Text: d.r.Text, At: start}
	return fmt.Errorf("%.60s is not a valid %.60s", value.Value(), layout)
}

// decode sets the zero value at p.
func (d *Decoder) decode(f *form, p raw.Pointer) (err error) {
	r, start, fits := &d.r, d.r.At, false
	if r.TakeZero() {
		return nil
	}
	switch f.class {
	case scalar:
		fits = d.scalar(f, p)
	case record:
		fits = r.Take('[')
		for i := 0; fits && i < len(f.saved) && (i == 0 || r.Take(',')); i++ {
			if err := d.decode(f.saved[i].form, raw.Offset(p, f.saved[i].offset)); err != nil {
				return err
			}
		}
		fits = fits && r.Take(']')
	case entity:
		id, gone, ok := readEntity(r)
		if fits = ok; ok {
			*raw.As[Entity](p) = d.Entity(id, gone)
		}
	case list:
		fits, err = d.list(f, p)
	case coded:
		if fits = r.TakeText("null"); !fits {
			var data []byte
			if data, fits = d.bytes(); fits {
				err = unmarshal(f.at(p), data, true)
			}
		}
	case dynamic:
		fits = d.dynamic(raw.As[Dynamic](p))
	case transient:
		r.Value()
		fits = true
	}
	if err == nil && (!fits || r.Err != nil) {
		return d.misfit(start, f.layout)
	}
	return err
}

func (d *Decoder) list(f *form, p raw.Pointer) (fits bool, err error) {
	r := &d.r
	if f.kind == reflect.Slice && r.TakeText("null") {
		return true, nil
	}
	if d.depth > maxDepth || !r.Take('[') {
		return false, nil
	}
	if f.kind == reflect.Slice {
		f.makeSlice(p, r.Count())
	}
	first, count := f.items(p)
	d.depth++
	for i := 0; i < count && err == nil; i++ {
		if i > 0 {
			r.Expect(',')
		}
		if r.Err == nil {
			err = d.decode(f.item, raw.Item(first, i, f.item.size))
		}
	}
	d.depth--
	return r.Take(']'), err
}

func (d *Decoder) bytes() (data []byte, ok bool) {
	data, err := base64.StdEncoding.AppendDecode([]byte{}, d.r.String())
	return data, err == nil && d.r.Err == nil
}

func (d *Decoder) scalar(f *form, p raw.Pointer) (fits bool) {
	r, unused := &d.r, 64-8*f.size
	switch {
	case f.kind == reflect.Float64:
		*raw.As[float64](p), fits = d.float64()
		return fits
	case f.kind == reflect.Float32:
		x, ok := d.float(32)
		*raw.As[float32](p) = float32(x)
		return ok
	case f.kind == reflect.Bool:
		*raw.As[bool](p) = r.Bool()
	case f.kind <= reflect.Int64:
		n := r.Int()
		storeBits(p, f.size, uint64(n))
		return n<<unused>>unused == n
	case f.kind <= reflect.Uint64:
		n := r.Uint()
		storeBits(p, f.size, n)
		return n <= math.MaxUint64>>unused
	case r.TakeText(`{"bytes":`):
		data, ok := d.bytes()
		*raw.As[string](p) = string(data)
		return ok && r.Take('}')
	default:
		*raw.As[string](p) = string(r.String())
	}
	return true
}

func storeBits(p raw.Pointer, size uintptr, n uint64) {
	switch size {
	case 1:
		*raw.As[uint8](p) = uint8(n)
	case 2:
		*raw.As[uint16](p) = uint16(n)
	case 4:
		*raw.As[uint32](p) = uint32(n)
	default:
		*raw.As[uint64](p) = n
	}
}

// float64 is float for most numbers. Comparing one with a recent one is much faster than parsing it.
func (d *Decoder) float64() (x float64, ok bool) {
	rest := d.r.Text[d.r.At:]
	if d.recent == nil || len(rest) < 8 {
		return d.float(64)
	}
	recent := &d.recent[binary.LittleEndian.Uint64(rest)*goldenRatio>>56]
	if len(recent.text) > 0 && bytes.HasPrefix(rest, recent.text) {
		d.r.At += len(recent.text) - 1
		return recent.value, true
	}
	start := d.r.At
	if x, ok = d.float(64); ok && d.r.At < len(d.r.Text) {
		*recent = readFloat{rest[:d.r.At+1-start], x}
	}
	return x, ok
}

func (d *Decoder) float(bits int) (x float64, ok bool) {
	text := d.r.Word()
	if len(text) == 0 {
		text = d.r.String() // NaN or infinite
	}
	x, err := strconv.ParseFloat(string(text), bits)
	return x, err == nil
}
