package ai

// Jumps is an optimisation for authors of node kinds. It turns a kind's control flow into
// jumps between leaves. Nested kinds that use it are merged into one flat program, which
// is why a tree costs little more than a switch.
//
// A program is written backwards: each method takes the labels to go to, and
// returns the label of a new step. A child that keeps running ends the tick
// there, and interrupts any other child that was running.
type Jumps struct {
	node    *node
	program programKind
}

// Label is a step in a program of jumps.
type Label struct{ op *op }

// Lower returns the runner for a kind that consists only of [Jumps]. Return it from Build
// unchanged. emit is given the labels for the node's success and failure, and returns the
// label at which each tick starts. emit is called after Build, perhaps more than once,
// and should run each child from only one step.
func (b *Builder) Lower(emit func(j *Jumps, success, failure Label) Label) Runner {
	return &lowered{emit}
}

type lowered struct {
	emit func(j *Jumps, success, failure Label) Label
}

func (*lowered) Update(*Context) Status {
	panic("ai: the runner from Builder.Lower was wrapped; return it from Build as it is")
}

func (n *node) lowered() bool {
	_, ok := n.runner.(*lowered)
	return ok
}

// Run adds a step that updates a child, and jumps to success or failure by its result.
func (j *Jumps) Run(child Child, success, failure Label) Label {
	return j.enter(child.n, success, failure)
}

// Test adds a step that evaluates a condition, and jumps to yes or no.
func (j *Jumps) Test(cond Condition, yes, no Label) Label { return j.enter(cond.n, yes, no) }

// If adds a step that calls decide, and jumps to yes or no. decide may use state from
// [NewMemory], but not from [NewState]. A kind that uses If is passive or isolated only
// if it calls [Builder.Passive] or [Builder.Isolated].
func (j *Jumps) If(decide func(c *Context) bool, yes, no Label) Label {
	step := &op{code: opTest, test: untyped(decide), at: j.node.index, yes: yes.op, no: no.op}
	if j.program == plainProgram && !j.node.isolated {
		j.node.graph.isolated, j.node.graph.observes = false, j.node.graph.observes && j.node.observes
	}
	if j.node.passive {
		step.code = opDecide
	}
	return Label{step}
}

// IfRunning adds a step that jumps to yes if an earlier tick left the child running, and
// otherwise to no.
func (j *Jumps) IfRunning(child Child, yes, no Label) Label {
	if child.n.role != roleNode {
		return no
	}
	return divert(child.n, yes, no)
}

// Interrupt adds a step that stops whichever child is running, and jumps to next.
func (j *Jumps) Interrupt(next Label) Label {
	return divert(j.node, Label{&op{code: opInterrupt, node: j.node, yes: next.op}}, next)
}

// divert goes to yes if n is running. The check rides on a copy of the step at
// no, so the common way costs no step of its own.
func divert(n *node, yes, no Label) Label {
	step := *no.op
	if step.unless != 0 && step.unless != n.life {
		step = op{code: opJump, yes: no.op}
	}
	if step.unless, step.instead = n.life, yes.op; yes.op.unless == n.life {
		step.instead = yes.op.instead
	}
	return Label{&step}
}

func (j *Jumps) enter(n *node, yes, no Label) Label {
	step := &op{code: opNode, node: n, at: n.index, life: n.life, source: n.source, yes: yes.op, no: no.op}
	if n.role != roleNode {
		step.code = opPerceive
	}
	switch {
	case j.program == watchedProgram:
	case n.inlined && n.named:
		body := n.runner.(*lowered).emit(&Jumps{n, j.program}, closing(n, Success, yes), closing(n, Failure, no))
		return divert(n, body, Label{&op{code: opOpen, life: n.life, yes: body.op}})
	case n.inlined:
		return n.runner.(*lowered).emit(&Jumps{n, j.program}, yes, no)
	case n.test != nil:
		step.code, step.test = opTest, n.test
	case n.act != nil:
		step.code, step.act, step.writes = opAct, n.act, n.writes
	}
	return Label{step}
}

// closing keeps a named node's result, and goes on to next.
func closing(n *node, result Status, next Label) Label {
	return Label{&op{code: opClose, life: n.life, result: result, yes: next.op}}
}

// programKind picks between two programs over the same state. The watched one
// merges nothing, so that every node reports its own start and result. It also
// serves a tick in which a node is to be ended by name.
type programKind uint8

const (
	plainProgram programKind = iota
	watchedProgram
)

func (g *Graph) lower(kind programKind) {
	success, failure := Label{&op{code: opEnd, result: Success}}, Label{&op{code: opEnd, result: Failure}}
	for _, n := range g.nodes {
		if runner, ok := n.runner.(*lowered); ok && (kind == watchedProgram || !n.inlined) {
			n.programs[kind] = runner.emit(&Jumps{n, kind}, success, failure).op
		}
	}
}
