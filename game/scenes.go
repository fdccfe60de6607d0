package game

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ebimiso/ebimiso/game/internal/duel"
	"github.com/ebimiso/ebimiso/game/internal/raid"
	"github.com/ebimiso/ebimiso/game/internal/scene"
	"github.com/ebimiso/ebimiso/game/internal/swarm"
	"github.com/ebimiso/ebimiso/game/internal/tanks"
	"github.com/ebimiso/ebimiso/game/internal/village"
)

// A listing is one scene on the menu.
type listing struct {
	name    string // for -scene
	title   string
	summary string // one line on the menu
	about   string // two lines under the preview
	open    func(scene.Config) (scene.Scene, error)
}

var listings = []listing{
	{
		name:    "tanks",
		title:   "Tank battle",
		summary: "Behaviours from files, swapped as you play",
		about:   "Hold out against round after round of tanks. Each runs a behaviour that was loaded from a file, and a click gives it another.",
		open:    tanks.New,
	},
	{
		name:    "duel",
		title:   "Duel",
		summary: "A tree in a utility system in a machine",
		about:   "Outwit three foes, turn by turn. Each scores its options against your habits, and shows you the scores as it decides.",
		open:    duel.New,
	},
	{
		name:    "village",
		title:   "Village",
		summary: "Smart objects, needs, senses and a planner",
		about:   "Villagers know only what they need; objects tell them the rest. Place a swing, drop a wolf, or take away the mine and watch the crafter change her plan.",
		open:    village.New,
	},
	{
		name:    "swarm",
		title:   "Swarm",
		summary: "Up to 100,000 agents, and what they cost",
		about:   "Herds graze, flock, follow a flow field to water and flee from your wolf. Switch the paradigm, the level of detail and the workers, and watch the AI's time.",
		open:    swarm.New,
	},
	{
		name:    "raid",
		title:   "Raid",
		summary: "Tactics and teams, in a fort from Tiled",
		about:   "Fight your way to the crown. Swordsmen surround you and take turns, archers pick their places, and a patrol raises the alarm and searches.",
		open:    raid.New,
	},
}

// findListing returns the index of the scene with that name, or -1.
func findListing(name string) int {
	return slices.IndexFunc(listings, func(l listing) bool { return l.name == name })
}

func sceneNames() string {
	var names []string
	for _, l := range listings {
		names = append(names, l.name)
	}
	return strings.Join(names, ", ")
}

func (l listing) start(config scene.Config) (scene.Scene, error) {
	s, err := l.open(config)
	if err != nil {
		return nil, fmt.Errorf("cannot start %s: %w", l.name, err)
	}
	return s, nil
}
