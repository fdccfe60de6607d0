package ai_test

import (
	"fmt"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/bt"
)

var (
	gold  = ai.NewKey[int]("gold")
	purse = ai.NewKey[int]("purse")
	price = ai.NewKey[int]("price")
)

// addOne notes a key's value, then adds one to it.
func addOne(key ai.Key[int], seen *[]int) ai.Node {
	return ai.Instant("AddOne", func(c *ai.Context) {
		*seen = append(*seen, key.Get(c))
		key.Set(c, key.Get(c)+1)
	})
}

func TestKeysAndDefaults(t *testing.T) {
	b := newBench(t)
	agent := b.spawn(bt.Idle(), gold.WithDefault(5))
	expect := func(key ai.Key[int], want string) {
		t.Helper()
		assertEqual(t, key.Name(), fmt.Sprint(key.Lookup(agent)), want)
	}
	expect(purse, "0 false")
	expect(purse.WithDefault(3), "3 true")
	expect(gold.WithDefault(3), "5 true")
	gold.Set(agent, 0)
	expect(ai.NewKey[int]("gold"), "0 true")
	gold.Clear(agent)
	expect(gold, "5 true")
	gold.Set(agent, 9)
	agent.Swap(ai.MustCompile("other", bt.Idle()))
	agent.Restart()
	expect(gold, "9 true")
}

func TestEachUseOfAGraphSeesItsOwnArguments(t *testing.T) {
	b := newBench(t)
	var seen []int
	shop := ai.MustCompile("shop", bt.Loop(addOne(price, &seen)).Times(2), price.WithDefault(100))
	agent := b.spawn(bt.Parallel(bt.Use(shop, bt.Bind(price, ai.Const(10))), bt.Use(shop, bt.Bind(price, gold.Value())), bt.Use(shop)))
	gold.Set(agent, 20)
	b.skip(3)
	// The third tick starts each use afresh.
	assertEqual(t, "prices", fmt.Sprint(seen), "[10 20 100 11 21 101 10 22 100]")
	assertEqual(t, "the caller's price", fmt.Sprint(price.Lookup(agent)), "0 false")
}

func TestAKeyPassedDownThreeLevelsReachesTheTop(t *testing.T) {
	b := newBench(t)
	var seen []int
	third := ai.MustCompile("third", addOne(price, &seen), price)
	second := ai.MustCompile("second", bt.Use(third, bt.Bind(price, gold.Value())), gold)
	first := ai.MustCompile("first", bt.Use(second, bt.Bind(gold, purse.Value())), purse)
	agent := b.spawn(bt.Use(first, bt.Bind(purse, price.Value())))
	price.Set(agent, 7)
	b.skip(2)
	assertEqual(t, "read below, then at the top", fmt.Sprint(seen, price.Get(agent), gold.Get(agent)), "[7 8] 9 0")
}

func TestKeysThatAUsedGraphDoesNotDeclareAreItsCallers(t *testing.T) {
	b := newBench(t)
	var seen []int
	inner := ai.MustCompile("inner", bt.Sequence(addOne(gold, &seen), addOne(purse, &seen)))
	agent := b.spawn(bt.Use(ai.MustCompile("middle", bt.Use(inner), gold.WithDefault(50))))
	b.skip(2)
	assertEqual(t, "read below, then at the top", fmt.Sprint(seen, gold.Get(agent), purse.Get(agent)), "[50 0 50 1] 0 2")
}

func TestABadBindingNamesBothEnds(t *testing.T) {
	shop := ai.MustCompile("shop", bt.Idle(), price)
	for want, binding := range map[string]ai.Binding{
		`village binds $prise, which shop does not declare; did you mean`:      bt.Bind(ai.NewKey[int]("prise"), ai.Const(1)),
		"$price of shop is int, but is bound to $name of village, which is st": {Key: "price", Value: ai.NewKey[string]("name").Any().Value()},
		"$price of shop is int, but village binds it to dear, which is string": {Key: "price", Value: ai.Const[any]("dear")},
	} {
		_, err := ai.Compile("village", bt.Use(shop, binding))
		assertContains(t, err, want)
	}
}

func TestSetCopiesASlice(t *testing.T) {
	b := newBench(t)
	from, to := ai.NewKey[[]int]("from"), ai.NewKey[[]int]("to")
	agent := b.spawn(bt.Sequence(bt.Set(from, ai.Const([]int{1})), bt.Set(to, from.Value()), ai.Instant("Spoil", func(c *ai.Context) { from.Get(c)[0]++ })))
	b.skip(2)
	assertEqual(t, "keys", fmt.Sprint(from.Get(agent), to.Get(agent)), "[2] [1]")
}
