package inspector

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
)

// characterKeys are the overlay's keys that go by the character typed, wherever a layout puts it.
// An [ebiten.Key] is a place on a US keyboard, so here it only stands for that character.
var characterKeys = map[string]struct {
	key   ebiten.Key
	shift bool
}{
	",": {ebiten.KeyComma, false}, "<": {ebiten.KeyComma, true},
	".": {ebiten.KeyPeriod, false}, ">": {ebiten.KeyPeriod, true},
	"/": {ebiten.KeySlash, false},
}

// withCharacterKeys makes comma, period and slash in i.keys mean the characters that were typed,
// which the system repeats while a key is held.
func withCharacterKeys(i input) input {
	i.keys = slices.DeleteFunc(i.keys, func(k ebiten.Key) bool {
		return k == ebiten.KeyComma || k == ebiten.KeyPeriod || k == ebiten.KeySlash
	})
	otherKeyPressed := slices.ContainsFunc(i.keys, func(k ebiten.Key) bool { return !isShift(k) })
	for _, r := range i.typed {
		meant, ok := characterKeys[string(r)]
		if !ok { // Shift and a German keyboard's comma type a semicolon
			meant, ok = characterKeys[shiftedKeyName()]
			meant.shift = true
		}
		if ok {
			i.keys, i.shift, i.displaced = append(i.keys, meant.key), meant.shift, otherKeyPressed
		}
	}
	return i
}

func isShift(k ebiten.Key) bool {
	return k == ebiten.KeyShift || k == ebiten.KeyShiftLeft || k == ebiten.KeyShiftRight
}

// shiftedKeyName returns "," or "." if Shift is down with the key that types that alone, and otherwise "".
func shiftedKeyName() string {
	down := inpututil.AppendJustPressedKeys(inpututil.AppendPressedKeys(nil))
	if !slices.ContainsFunc(down, isShift) {
		return ""
	}
	for _, key := range down {
		if name := ebiten.KeyName(key); name == "," || name == "." {
			return name
		}
	}
	return ""
}
