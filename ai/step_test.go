package ai_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
)

func TestRequirementsAsPeopleTypeThem(t *testing.T) {
	for text, want := range map[ai.Requirement]string{
		"axe":               "axe 1 2147483647",
		" not  tired ":      "tired -2147483648 0",
		"notable":           "notable 1 2147483647",
		"at the forge":      "at the forge 1 2147483647",
		"wood>=2":           "wood 2 2147483647",
		"well-fed > -2":     "well-fed -1 2147483647",
		"bûches < 3":        "bûches -2147483648 2",
		"wood <= +3":        "wood -2147483648 3",
		"wood == 3":         "wood 3 3",
		"axe = True":        "axe 1 1",
		"wood != 3":         "compare with one of",
		"wood => 3":         "compare with one of",
		"wood += 3":         "compare with one of",
		"wood >= 0,5":       "whole number",
		"wood >=":           "whole number",
		"wood < 9999999999": "up to a billion",
		">= 2":              "names no fact",
		"":                  "names no fact",
	} {
		fact, least, most, err := text.Bounds()
		if got := fmt.Sprint(fact, " ", least, most); err == nil && got != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %s, %v; want %s", text, got, err, want)
		}
	}
}

func TestEffectsAsPeopleTypeThem(t *testing.T) {
	for text, want := range map[ai.Effect]string{
		"fire":        "fire 1 false",
		"not tired":   "tired 0 false",
		"wood = -1":   "wood -1 false",
		"wood+=1":     "wood 1 true",
		"wood -= 2":   "wood -2 true",
		"wood *= 2":   "change a fact with one of",
		"wood >= 2":   "change a fact with one of",
		"wood += ore": "whole number",
	} {
		fact, value, adds, err := text.Change()
		if got := fmt.Sprint(fact, " ", value, adds); err == nil && got != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %s, %v; want %s", text, got, err, want)
		}
	}
}
