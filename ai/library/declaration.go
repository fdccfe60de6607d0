package library

import "github.com/ebimiso/ebimiso/ai"

// checkDeclaration holds what a file has in place of a root to its tags, and
// to its method Check(*ai.Builder) if it has one, by compiling it as a node.
func (c *change) checkDeclaration(f *file) {
	c.compileOne(&ai.Definition{ID: f.ID, Root: &declarationNode{f.Declared}, Places: f.Places(), ReadFile: f.ReadFile}, startOf(f))
}

type declarationNode struct {
	declared ai.Part `ai:"declared"`
}

func (n *declarationNode) Kind() ai.Kind { return n.declared.Kind() }

func (n *declarationNode) Build(b *ai.Builder) ai.Runner {
	if checker, ok := n.declared.(interface{ Check(*ai.Builder) }); ok {
		checker.Check(b)
	}
	return ai.RunnerFunc(func(*ai.Context) ai.Status { return ai.Failure })
}
