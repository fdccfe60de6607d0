// Package raw holds every use of unsafe in the module, but for the checks in files named layout.go.
//
// It serves three needs: an agent's progress is one untyped block, typed
// leaves are called with no wrapper between, and reflection reaches the
// unexported fields of definitions, of users' state and of donburi's storage.
package raw

import (
	"reflect"
	"unsafe"
)

// Pointer points to a value whose type the holder knows.
type Pointer = unsafe.Pointer

// As returns p as a *T. p must point to a T.
func As[T any](p Pointer) *T { return (*T)(p) }

// Block is the start of word-aligned memory that holds no pointers. Offsets
// are not checked: they come from the compiler that also sized the block.
type Block struct{ start Pointer }

// BlockOf returns the block made of words, which must not be empty.
func BlockOf(words []uint64) Block { return Block{Pointer(&words[0])} }

// At returns the address at offset.
func (b Block) At(offset uint32) Pointer { return unsafe.Add(b.start, offset) }

// Byte returns the byte at offset.
func (b Block) Byte(offset uint32) *uint8 { return (*uint8)(unsafe.Add(b.start, offset)) }

// Bytes returns size bytes from offset.
func (b Block) Bytes(offset, size uint32) []byte { return unsafe.Slice(b.Byte(offset), size) }

// Words returns the block's first n words.
func (b Block) Words(n int) []uint64 { return unsafe.Slice((*uint64)(b.start), n) }

// EraseArgument lets f be called with a Pointer to a T. All pointers are
// passed alike, so the two function types share a calling convention.
func EraseArgument[C, T, R any](f func(C, *T) R) func(C, Pointer) R {
	return *(*func(C, Pointer) R)(Pointer(&f))
}

// EraseResult is EraseArgument for a function's result.
func EraseResult[C, T any](f func(C) *T) func(C) Pointer {
	return *(*func(C) Pointer)(Pointer(&f))
}

// Field returns field i of an addressable struct, settable even if unexported.
func Field(v reflect.Value, i int) reflect.Value {
	field := v.Field(i)
	if field.CanSet() {
		return field
	}
	return reflect.NewAt(field.Type(), Pointer(field.UnsafeAddr())).Elem()
}

// Offset returns the address offset bytes into the value at p.
func Offset(p Pointer, offset uint32) Pointer { return unsafe.Add(p, offset) }

// Address returns p as a number, for checksums.
func Address[T any](p *T) uint64 { return uint64(uintptr(Pointer(p))) }

// FieldOf returns the first field of *p that is a T, exported or not, or nil.
func FieldOf[T any](p any) *T {
	for _, field := range reflect.ValueOf(p).Elem().Fields() {
		if field.Type() == reflect.TypeFor[T]() {
			return (*T)(Pointer(field.UnsafeAddr()))
		}
	}
	return nil
}

// Words returns a list of 64-bit numbers as plain ones. Its constraint is the check that they are laid out alike.
func Words[T ~uint64](list *[]T) *[]uint64 { return (*[]uint64)(Pointer(list)) }

// Slice returns the slice at p, whatever its type, with a start, a length and a capacity that can be read and set.
// Its items must not be read as bytes.
func Slice(p Pointer) *[]byte { return (*[]byte)(p) }

// First returns the address of the first item of the slice at p.
func First(p Pointer) Pointer { return Pointer(unsafe.SliceData(*Slice(p))) }

// Item returns the address of item i of an array whose items have a size.
func Item(first Pointer, i int, size uintptr) Pointer { return unsafe.Add(first, uintptr(i)*size) }

// Memory returns size bytes from p. Pointers must not be written through it.
func Memory(p Pointer, size uintptr) []byte { return unsafe.Slice((*byte)(p), size) }
