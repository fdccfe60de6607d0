package ai_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/ebimiso/ebimiso/ai"
)

func TestAtLeastAndAtMostIncludeTheBound(t *testing.T) {
	level, span := ai.NewKey[float64]("level"), ai.NewKey[time.Duration]("span")
	for value, want := range map[float64]string{1: "failure success", 2: "success success", 3: "success failure", math.NaN(): "failure failure"} {
		b := newBench(t)
		least, most := b.spawn(ai.AtLeast(level, ai.Const(2.0))), b.spawn(ai.AtMost(level, ai.Const(2.0)))
		level.Set(least, value)
		level.Set(most, value)
		assertEqual(t, fmt.Sprint(value), fmt.Sprint(least.Update(tick), most.Update(tick)), want)
	}
	assertEqual(t, "no value counts as zero", newBench(t).spawn(ai.AtLeast(span, ai.Const[time.Duration](0))).Update(tick), ai.Success)

	_, err := ai.Compile("bad", ai.AtMost(ai.NewKey[string]("word"), ai.Const("a")))
	assertContains(t, err, "$word is string, which has no order")
}
