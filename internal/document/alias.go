package document

import "go.yaml.in/yaml/v3"

// MaxAliased is how many values a file's aliases may add to it.
const MaxAliased = 100_000

// Weight is how many values n counts for, apart from those inside it. Long text counts for more.
func Weight(n *yaml.Node) int { return 1 + len(n.Value)/64 }

// checkAliases refuses aliases that would blow a file up, without expanding them.
func (d *Document) checkAliases(body *yaml.Node) bool {
	sizes := map[*yaml.Node]int{} // of the anchors that have ended
	var size func(n *yaml.Node) int
	size = func(n *yaml.Node) int {
		if d.errors > 0 {
			return 0
		}
		if n.Kind == yaml.AliasNode {
			if d.Aliased += sizes[n.Alias]; sizes[n.Alias] == 0 {
				d.Errorf(Of(n), "*%s is inside the value that it repeats; to run a node again, use loop", n.Value)
			} else if d.Aliased > MaxAliased {
				d.Errorf(Of(n), "aliases add more than %d values to the file; repeat less, or put shared nodes under graphs", MaxAliased)
			}
			return sizes[n.Alias]
		}
		total := Weight(n)
		for _, item := range n.Content {
			total += size(item)
		}
		if n.Anchor != "" {
			sizes[n] = total
		}
		return total
	}
	size(body)
	return d.errors == 0
}
