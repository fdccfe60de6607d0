package expr

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
)

// shown is a key or a distance in an expression. Working it out changes nothing.
type shown struct {
	name  string
	value value
}

// Values words what the expression's keys and distances are now: "$ammo = 0, $reloading = false".
func (p *Program) Values(e Env) string {
	var words []string
	for _, s := range p.shown {
		if text := s.name + " = " + s.value.format(e); !slices.Contains(words, text) {
			words = append(words, text)
		}
	}
	return strings.Join(words, ", ")
}

func (v value) format(e Env) string {
	const most = 40 // characters of a text or a game's value
	switch v.kind {
	case boolKind:
		return strconv.FormatBool(v.boolean(e))
	case intKind:
		return strconv.FormatInt(v.integer(e), 10)
	case floatKind:
		return formatFloat(v.float(e))
	case durationKind:
		return time.Duration(v.integer(e)).Round(time.Millisecond).String()
	case textKind:
		return fmt.Sprintf("%.*q", most, v.text(e))
	case vectorKind:
		return "[" + formatFloat(v.vector(e).X) + ", " + formatFloat(v.vector(e).Y) + "]"
	case entityKind:
		return EntityName(uint64(v.integer(e)))
	case listKind:
		return "a list of " + strconv.Itoa(listLength(v.address(e)))
	}
	return fmt.Sprintf("%.*s", most, fmt.Sprint(reflectAt(v.typ, v.address(e))))
}

func formatFloat(x float64) string {
	if x == math.MaxFloat64 {
		return "the largest number"
	}
	return strconv.FormatFloat(x, 'g', 6, 64)
}

// EntityName words an entity that has no name. It leaves out the version that donburi keeps in the low half.
func EntityName(e uint64) string {
	if e == 0 {
		return "nobody"
	}
	return "entity " + strconv.FormatUint(cmp.Or(e>>32, e), 10)
}
