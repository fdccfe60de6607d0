package game

import (
	"fmt"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/game/internal/scene"
	"github.com/ebimiso/ebimiso/game/internal/sim"
)

// A stage holds the scene that is being played, which a load replaces.
type stage struct {
	listing listing
	config  scene.Config
	scene   scene.Scene
	cast    scene.Cast
	live    *liveAssets // nil unless behaviour files are reloaded
}

// newStage starts a scene, from a saved state unless that is nil. With live, it follows edits to the behaviour files.
func newStage(l listing, config scene.Config, saved []byte, live *liveAssets) (*stage, error) {
	s := &stage{listing: l, config: config, live: live}
	if live != nil {
		s.config.Assets = live
	}
	return s, s.load(saved)
}

// firstStage starts the scene that the flags name, or returns nil if they name none.
func firstStage(o options, config scene.Config, live *liveAssets) (*stage, error) {
	if o.load == "" && o.scene == "" {
		return nil, nil
	}
	if o.load == "" {
		return newStage(listings[findListing(o.scene)], config, nil, live)
	}
	f, err := readSave(o.load, o.scene)
	if err != nil {
		return nil, err
	}
	s, err := newStage(listings[findListing(f.Scene)], config, f.State, live)
	if err != nil {
		return nil, fmt.Errorf("cannot load %s: %w", o.load, err)
	}
	return s, nil
}

// load replaces the scene. After an error the old one plays on.
func (s *stage) load(saved []byte) error {
	config := s.config
	config.Saved, config.Replaces = saved, s.scene
	start := func() (scene.Scene, error) { return s.listing.start(config) }
	var next scene.Scene
	var err error
	if s.live == nil {
		next, err = start()
	} else {
		next, err = s.live.follow(start)
	}
	if err == nil {
		s.scene, s.cast = next, next.Cast()
	}
	return err
}

func (s *stage) restore(from sim.Snapshot) error {
	err := s.scene.Restore(from)
	s.cast = s.scene.Cast()
	return err
}

func (s *stage) save() (saveFile, error) {
	state, err := s.scene.Save()
	if err != nil {
		return saveFile{}, fmt.Errorf("cannot save %s: %w", s.listing.name, err)
	}
	return saveFile{saveFormat, s.listing.name, state}, nil
}

func (s *stage) saveTo(path string) error {
	f, err := s.save()
	if err != nil {
		return err
	}
	return f.write(path)
}

// describe gives one line for each node that restarted, however many agents it did so in.
func (s *stage) describe(restarts []ai.Restart) []string {
	var firsts []ai.Restart
	agents := map[string]int{}
	for _, r := range restarts {
		if agents[r.String()]++; agents[r.String()] == 1 {
			firsts = append(firsts, r)
		}
	}
	var lines []string
	for _, r := range firsts {
		who := fmt.Sprintf("%d agents", agents[r.String()])
		if e := donburi.Entity(r.Entity); agents[r.String()] == 1 {
			who = "An agent"
			if s.cast.World.Valid(e) {
				who = s.cast.Name(e)
			}
		}
		lines = append(lines, fmt.Sprintf("%s restarted %s", who, r))
	}
	return lines
}
