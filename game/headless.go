package game

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"time"

	"github.com/ebimiso/ebimiso/game/internal/scene"
	"github.com/ebimiso/ebimiso/game/internal/sim"
)

func runHeadless(o options, page *editorLink, stdout, stderr io.Writer) error {
	config, err := o.sceneConfig()
	if err != nil {
		return err
	}
	var live *liveAssets
	if page != nil {
		live = o.live() // only a run that someone watches follows edits, so that any other repeats exactly
		defer live.close()
	}
	s, err := firstStage(o, config, live)
	if err != nil {
		return err
	}
	for _, restart := range s.describe(s.cast.Restarts) {
		fmt.Fprintln(stderr, restart)
	}
	pace := time.Tick(sim.Step)
	for frame := 0; frame != o.frames; {
		if page != nil {
			<-pace // someone is watching
			if report := live.poll(); report != nil && report.Err() != nil {
				fmt.Fprintln(stderr, report.Err())
			}
		}
		if tick, err := page.update(s, nil); err != nil {
			return err
		} else if tick {
			s.scene.Autoplay()
			frame++
		}
	}
	if o.save != "" {
		if err := s.saveTo(o.save); err != nil {
			return err
		}
	}
	line, err := summarise(s.listing.name, s.scene.Report())
	if err != nil {
		return err
	}
	return json.NewEncoder(stdout).Encode(line)
}

// summarise gives the fields of the line of JSON that ends a headless run.
func summarise(name string, report scene.Report) (map[string]any, error) {
	hash := sha256.New()
	if err := json.NewEncoder(hash).Encode(report.State); err != nil {
		return nil, fmt.Errorf("cannot hash the state of %s: %w", name, err)
	}
	line := map[string]any{"scene": name, "frame": report.Frame, "hash": hex.EncodeToString(hash.Sum(nil)[:8])}
	for what, count := range report.Counts {
		line[what] = count
	}
	return line, nil
}
