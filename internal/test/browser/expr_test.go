package browser_test

import (
	"strings"
	"testing"
)

const gunner = `blackboard:
  ammo: int
root:
  priority:
    - when: {expr: "$ammo > 0"}
      do: {set: $ammo, to: 0}
    - do: Reload
`

func TestAnExpressionIsTypedIntoAField(t *testing.T) {
	d := edit(t, map[string]string{"a.yaml": gunner})
	d.click(node("/root/priority/0/do"))
	d.fill("to", "$ammo / 2")
	d.Sees("#form .problem", "it gives a float, but an int is needed here")
	d.fill("to", "$ammo - 1")
	d.saves("a.yaml", strings.Replace(gunner, "to: 0", `to: {expr: $ammo - 1}`, 1))
}

func TestADryRunShowsTheValuesInAnExpression(t *testing.T) {
	d := edit(t, map[string]string{"a.yaml": gunner})
	d.click("#tab-dry")
	d.click("#step")
	d.Sees("#why", "$ammo > 0 is false ($ammo = 0)")
}
