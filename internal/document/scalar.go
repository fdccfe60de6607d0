package document

import (
	"encoding"
	"errors"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ebimiso/ebimiso/ai"
)

// IsText reports whether a type reads itself from text.
func IsText(t reflect.Type) bool {
	return reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextUnmarshaler]())
}

var decimalComma = regexp.MustCompile(`\d,\d`)

// ParseScalar sets v from text. Its errors are remedies.
func ParseScalar(text string, v reflect.Value) error {
	t, word := v.Type(), strings.ToLower(strings.TrimSpace(text))
	switch {
	case IsText(t):
		return v.Addr().Interface().(encoding.TextUnmarshaler).UnmarshalText([]byte(text))
	case t.Kind() == reflect.String:
		v.SetString(text)
		return nil
	case t.Kind() == reflect.Bool:
		i := slices.Index([]string{"false", "true", "no", "yes", "off", "on"}, word)
		if v.SetBool(i%2 == 1); i < 0 {
			return errors.New("use true or false")
		}
		return nil
	case t == reflect.TypeFor[ai.Entity]():
		return errors.New("a file cannot name an entity, so use a key that the game sets")
	case decimalComma.MatchString(word):
		return errors.New("a comma in a number is ambiguous, so use a point for decimals and nothing between thousands")
	case t == reflect.TypeFor[time.Duration]():
		return parseDuration(word, v)
	}
	return parseNumber(word, v)
}

func parseDuration(word string, v reflect.Value) error {
	if seconds, err := strconv.ParseFloat(word, 64); err == nil {
		word = strconv.FormatFloat(seconds, 'f', -1, 64) + "s"
	}
	duration, err := time.ParseDuration(strings.ReplaceAll(word, " ", ""))
	if v.SetInt(int64(duration)); err != nil {
		return errors.New("use a duration such as 400ms or 1.5s, or a number of seconds")
	}
	return nil
}

func parseNumber(word string, v reflect.Value) error {
	if n, err := strconv.ParseInt(word, 0, 64); err == nil && strings.ContainsAny(word, "xob_") {
		word = strconv.FormatInt(n, 10)
	}
	x, err := strconv.ParseFloat(word, 64)
	switch {
	case !v.CanFloat() && !v.CanInt() && !v.CanUint():
		return errors.New("a file cannot give a " + v.Type().String())
	case err != nil || math.IsNaN(x) || math.IsInf(x, 0):
		return errors.New("use a number")
	case v.CanFloat() && !v.OverflowFloat(x):
		v.SetFloat(x)
		return nil
	case !v.CanFloat() && x != math.Trunc(x):
		return errors.New("use a whole number")
	case strings.ContainsAny(word, ".e"):
		word = strconv.FormatFloat(x, 'f', 0, 64)
	}
	if n, err := strconv.ParseInt(word, 10, 64); err == nil && v.CanInt() && !v.OverflowInt(n) {
		v.SetInt(n)
	} else if n, err := strconv.ParseUint(word, 10, 64); err == nil && v.CanUint() && !v.OverflowUint(n) {
		v.SetUint(n)
	} else {
		return errors.New("that is out of range for the type " + v.Type().String())
	}
	return nil
}
