package level

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// settings are the properties that a map is built from. Editors differ in how they
// spell names, so one_way, oneWay and OneWay are all the same.
type settings struct {
	values map[string]any
	names  map[string]string // as the file spells them
	err    error             // the first value of a wrong type that was asked for
}

var separators = strings.NewReplacer("_", "", "-", "", " ", "")

func plain(name string) string { return separators.Replace(strings.ToLower(name)) }

func settingsOf(p Properties, prefix string) (s settings) {
	prefix = plain(prefix)
	for name, value := range p {
		if len(name) > len(prefix)+64 {
			continue
		}
		if text, ok := value.(string); ok && len(text) > maxName {
			value = text[:maxName] + "…" // it is wrong for any setting, and need not be read to its end
		}
		key, has := strings.CutPrefix(plain(name), prefix)
		if key == "behavior" {
			key = "behaviour"
		}
		if other, taken := s.names[key]; !has || value == "" || taken && other > name {
			continue
		}
		if s.values == nil {
			s.values, s.names = map[string]any{}, map[string]string{}
		}
		s.values[key], s.names[key] = value, name
	}
	return s
}

func (s *settings) fail(key, remedy string) {
	if s.err == nil {
		s.err = fmt.Errorf("the property %q is %s; use %s, or set Options.Prefix if it means something else", s.names[key], describe(s.values[key]), remedy)
	}
}

func (s *settings) text(key string) string {
	text, ok := s.values[key].(string)
	if _, has := s.values[key]; has && (!ok || len(text) > maxName) {
		s.fail(key, "a name")
		return ""
	}
	return composed(strings.TrimSpace(text))
}

// flag and number take text too, since Tiled's properties are text unless told otherwise.
func (s *settings) flag(key string) (value, has bool) {
	switch given := s.values[key].(type) {
	case nil:
		return false, false
	case bool:
		return given, true
	case string, int:
		if value, err := strconv.ParseBool(strings.TrimSpace(fmt.Sprint(given))); err == nil {
			return value, true
		}
	}
	s.fail(key, "true or false")
	return false, false
}

// number returns 0, which is what LDtk gives a field that nobody has set, or one within the range.
func (s *settings) number(key string, least, most float64) float64 {
	value := math.NaN()
	switch given := s.values[key].(type) {
	case nil:
		return 0
	case int:
		value = float64(given)
	case float64:
		value = given
	case string:
		if parsed, err := strconv.ParseFloat(strings.TrimSpace(given), 64); err == nil {
			value = parsed
		}
	}
	if value == 0 || value >= least && value <= most {
		return value
	}
	s.fail(key, fmt.Sprintf("a number from %.0f to %.0f", least, most))
	return 0
}

// list takes a list of names, or names with commas between them.
func (s *settings) list(key string) (names []string) {
	items, isList := s.values[key].([]any)
	if !isList {
		for name := range strings.SplitSeq(s.text(key), ",") {
			items = append(items, name)
		}
	}
	for _, item := range items {
		name, ok := item.(string)
		if !ok || len(name) > maxName {
			s.fail(key, "names")
			return nil
		}
		if name = strings.TrimSpace(name); name != "" {
			names = append(names, name)
		}
	}
	return names
}
