package smartobjects

import "github.com/ebimiso/ebimiso/ai"

// Census reports whether the latest search for a need had a census that held,
// and how many objects the long searches since the last write have looked at.
func Census(c *ai.Context, need string) (holds bool, spent int) {
	s := sweep{searcher: &searcher{query: query{need: need}}, c: c, m: moduleOf(c)}
	return s.knowledge().holds, s.knowledge().spent
}
