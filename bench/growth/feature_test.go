package main

import (
	"slices"
	"testing"

	"github.com/ebimiso/ebimiso/ai"
)

// A root that only fails would be quick for the wrong reason.
func TestEveryFeatureIsPutToWork(t *testing.T) {
	const agents = 40
	for _, f := range slices.Concat(worldFeatures, composites) {
		s, working := f.scene(agents, 3), 0
		for range 12 { // influence is first read within a tenth of a second
			s.frame()
		}
		for agent := range s.brains.Agents() {
			if agent.Status() == ai.Running || agent.Status() == ai.Success {
				working++
			}
		}
		if working < agents*3/4 {
			t.Errorf("%s: %d of %d agents are running or have succeeded", f.name, working, agents)
		}
	}
}
