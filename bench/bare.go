package bench

// bareStep is a leaf of the Guard tree: a condition with its two ways on, or an action.
type bareStep struct {
	test    func(*agentData) bool
	yes, no *bareStep
	act     func(*agentData)
}

// Inlined, these two would give each leaf code of its own, which is slower and unlike the other implementations.

//go:noinline
func when(bits uint32, yes, no *bareStep) *bareStep {
	return &bareStep{test: func(a *agentData) bool { return a.feels(bits) }, yes: yes, no: no}
}

//go:noinline
func do(k uint32) *bareStep { return &bareStep{act: func(a *agentData) { a.act(k) }} }

// guardByBareCalls is the least that a tree of Go functions can cost. It goes
// from leaf to leaf over a plain list, with no ECS, state, clock or lifecycle.
func guardByBareCalls(agents int) Run {
	root := when(hurt, when(hasPotion, do(1), do(2)),
		when(seesEnemy, when(inRange, when(unloaded, do(3), do(4)), do(5)),
			when(heard, do(6), when(tired, do(7), do(8)))))
	c := newCrowd(agents)
	return c.run(func() {
		for _, a := range c.agents {
			step := root
			for step.test != nil {
				if step.test(a) {
					step = step.yes
				} else {
					step = step.no
				}
			}
			step.act(a)
		}
	})
}
