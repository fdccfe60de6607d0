package levelfile

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/htmlindex"
)

// XML decodes the file. The bulk elements hold the cells of layers, and may have any number of children.
func (f File) XML(into any, bulk ...string) error {
	source := xml.NewDecoder(bytes.NewReader(f.text))
	source.CharsetReader = func(label string, input io.Reader) (io.Reader, error) {
		if f.marked || strings.HasPrefix(strings.ToLower(label), "utf") {
			return input, nil
		}
		encoding, err := htmlindex.Get(label)
		if err != nil {
			return nil, errors.New("it is unknown; save the file as UTF-8")
		}
		return encoding.NewDecoder().Reader(input), nil
	}
	tokens := &meter{source: source, bulk: bulk}
	err := xml.NewTokenDecoder(tokens).Decode(into)
	for err == nil {
		var token xml.Token
		if token, err = source.Token(); errors.Is(err, io.EOF) {
			return nil
		} else if _, starts := token.(xml.StartElement); starts {
			err = errors.New("there is a second root element; keep one in each file")
		}
	}
	line, _ := source.InputPos()
	if syntax := new(xml.SyntaxError); errors.As(err, &syntax) {
		return fmt.Errorf("line %d is not valid XML: %s", line, strings.Replace(syntax.Msg, "invalid UTF-8", "invalid UTF-8; save the file as UTF-8", 1))
	}
	if number := new(strconv.NumError); errors.As(err, &number) {
		return fmt.Errorf("line %d: %.80q is not a valid number here; write it as the editor does, such as 12 or 2.5", line, number.Num)
	}
	return fmt.Errorf("line %d: %w", line, err)
}

// meter passes tokens on until they are too many or too deep.
type meter struct {
	source *xml.Decoder
	bulk   []string
	open   []bool // for each open element, whether it is a bulk one
	items  int
}

func (m *meter) Token() (xml.Token, error) {
	token, err := m.source.Token()
	switch token := token.(type) {
	case xml.StartElement:
		if len(m.open) == 0 || !m.open[len(m.open)-1] || token.Name.Local != "tile" {
			m.items++
		}
		if m.open = append(m.open, slices.Contains(m.bulk, token.Name.Local)); len(m.open) > maxDepth {
			return nil, errDeep
		} else if m.items > maxItems {
			return nil, errMany
		}
	case xml.EndElement:
		m.open = m.open[:len(m.open)-1]
	}
	return token, err
}
