// Package savefile wraps a save in its format's name, version and checksum,
// and brings those of earlier versions up to date.
package savefile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/ebimiso/ebimiso/internal/jsonscan"
)

const (
	format  = "ebimiso-save"
	version = 2
)

type envelope struct {
	Format  string          `json:"format"`
	Version int             `json:"version"`
	CRC32   uint32          `json:"crc32"` // of State with no white space, so that indenting is harmless
	State   json.RawMessage `json:"state"`
}

// header is how a save begins, up to its checksum.
var header = fmt.Sprintf(`{"format":%q,"version":%d,"crc32":`, format, version)

// HeaderRoom is how many bytes [Seal] needs before a state.
const HeaderRoom = 72

// Seal makes a save in place, from HeaderRoom spare bytes and then a state with no white space.
func Seal(text []byte) []byte {
	front := fmt.Appendf(nil, `%s%d,"state":`, header, crc32.ChecksumIEEE(text[HeaderRoom:]))
	text = text[HeaderRoom-len(front):]
	copy(text, front)
	return append(text, '}')
}

// Wrap returns a save that holds state.
func Wrap(state any) ([]byte, error) {
	data, err := json.Marshal(state)
	if err != nil {
		return nil, err
	}
	return Seal(append(make([]byte, HeaderRoom), data...)), nil
}

// Unwrap is [Open] that decodes the state, with json.Number for untyped numbers.
func Unwrap(save []byte, state any) error {
	text, err := Open(save)
	if err != nil {
		return err
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	return decoder.Decode(state)
}

// Open checks a save, and returns its state as the present version has it, with no white space. That may be part of save.
func Open(save []byte) (state []byte, err error) {
	// Fast path: it is just as Seal left it.
	if r := (jsonscan.Reader{Text: bytes.TrimSpace(save)}); r.TakeText(header) {
		sum := r.Uint()
		if r.TakeText(`,"state":`) {
			if state, closed := bytes.CutSuffix(r.Text[r.At:], []byte("}")); closed && uint64(crc32.ChecksumIEEE(state)) == sum {
				return state, nil
			}
		}
	}
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), save) // it replaces, and never fails
	var e envelope
	var syntax *json.SyntaxError
	switch err := json.Unmarshal(text, &e); {
	case errors.As(err, &syntax):
		return nil, fmt.Errorf("it is cut short or damaged at byte %d: %w", syntax.Offset, err)
	case e.Format != format:
		return nil, errors.New("it is not an ebimiso save")
	case e.Version > version:
		return nil, fmt.Errorf("it has version %d, and this release reads up to %d; update ebimiso", e.Version, version)
	case err != nil || e.Version < 1:
		return nil, errors.New("its header is damaged")
	}
	var compact bytes.Buffer
	if json.Compact(&compact, e.State) != nil || crc32.ChecksumIEEE(compact.Bytes()) != e.CRC32 {
		return nil, errors.New("it is damaged: its checksum does not match")
	}
	if state = compact.Bytes(); e.Version == 1 {
		if state, err = upgradeVersion1(state); err != nil {
			return nil, fmt.Errorf("it is damaged: %w", err)
		}
	}
	return state, nil
}
