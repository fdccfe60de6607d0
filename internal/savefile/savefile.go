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

// Wrap returns a save that holds state.
func Wrap(state any) ([]byte, error) {
	data, err := json.Marshal(state)
	if err != nil {
		return nil, err
	}
	return fmt.Appendf(nil, `{"format":%q,"version":%d,"crc32":%d,"state":%s}`, format, version, crc32.ChecksumIEEE(data), data), nil
}

// Unwrap checks a save and decodes its state as the present version has it, with json.Number for untyped numbers.
func Unwrap(save []byte, state any) error {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), save) // it replaces, and never fails
	var e envelope
	var syntax *json.SyntaxError
	switch err := json.Unmarshal(text, &e); {
	case errors.As(err, &syntax):
		return fmt.Errorf("it is cut short or damaged at byte %d: %w", syntax.Offset, err)
	case e.Format != format:
		return errors.New("it is not an ebimiso save")
	case e.Version > version:
		return fmt.Errorf("it has version %d, and this release reads up to %d; update ebimiso", e.Version, version)
	case err != nil || e.Version < 1:
		return errors.New("its header is damaged")
	}
	var compact bytes.Buffer
	if json.Compact(&compact, e.State) != nil || crc32.ChecksumIEEE(compact.Bytes()) != e.CRC32 {
		return errors.New("it is damaged: its checksum does not match")
	}
	current := compact.Bytes()
	if e.Version == 1 {
		var err error
		if current, err = upgradeVersion1(current); err != nil {
			return fmt.Errorf("it is damaged: %w", err)
		}
	}
	decoder := json.NewDecoder(bytes.NewReader(current))
	decoder.UseNumber()
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(state); err != nil {
		return fmt.Errorf("it is damaged: %w", err)
	}
	return nil
}
