package game

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"

	"github.com/ebimiso/ebimiso/assets"
	"github.com/ebimiso/ebimiso/game/internal/scene"
	"github.com/ebimiso/ebimiso/game/internal/sim"
)

const (
	endless        = -1
	headlessFrames = 60 * sim.TicksPerSecond
)

type options struct {
	scene      string // empty for the menu
	seed       uint64
	frames     int // or endless
	agents     int // 0 for the scene's default
	screenshot string
	headless   bool
	editor     bool
	save, load string
	assets     string // empty for the embedded files
}

// parseOptions reads the flags. It explains any error on stderr.
func parseOptions(args []string, stderr io.Writer) (options, error) {
	var o options
	flags := flag.NewFlagSet("demo", flag.ContinueOnError)
	flags.SetOutput(stderr)
	flags.StringVar(&o.scene, "scene", "", "skip the menu and start the scene with this `name`: "+sceneNames())
	flags.Uint64Var(&o.seed, "seed", 1, "the same `number` and the same input give the same game")
	flags.IntVar(&o.frames, "frames", 0, fmt.Sprintf("stop after `n` ticks (default: never, or %d with -headless)", headlessFrames))
	flags.IntVar(&o.agents, "agents", 0, "start the swarm with `n` agents, up to 100000 (default: 10000)")
	flags.StringVar(&o.screenshot, "screenshot", "", "write the last frame to this PNG `file`")
	flags.BoolVar(&o.headless, "headless", false, "run a scene with no window and a built-in player, then print a line of JSON")
	flags.StringVar(&o.assets, "assets", "", "read behaviours and maps from this `folder`, and reload behaviours as they are edited")
	flags.BoolVar(&o.editor, "editor", false, "serve the visual editor and debugger, and print its address; -headless then runs in real time")
	flags.StringVar(&o.save, "save", "", "save the scene to this `file` at the end")
	flags.StringVar(&o.load, "load", "", "go on from the scene that was saved in this `file`")
	if runtime.GOOS == "js" {
		args = withoutUnknown(flags, args)
	}
	if err := flags.Parse(args); err != nil {
		return o, err
	}
	if err := o.check(flags.Args()); err != nil {
		fmt.Fprintln(stderr, "demo:", err)
		return o, err
	}
	limited := false
	flags.Visit(func(f *flag.Flag) { limited = limited || f.Name == "frames" })
	if !limited {
		o.frames = endless
		if o.headless && !o.editor {
			o.frames = headlessFrames
		}
	}
	return o, nil
}

// withoutUnknown drops each -name or -name=value that is no flag. In a browser the arguments
// come from the page's address, to which other sites add parameters of their own.
func withoutUnknown(flags *flag.FlagSet, args []string) (known []string) {
	for _, arg := range args {
		if name, _, _ := strings.Cut(strings.TrimPrefix(arg, "-"), "="); flags.Lookup(name) != nil {
			known = append(known, arg)
		} else {
			fmt.Fprintf(flags.Output(), "demo: passing over %q in the address, since no flag has that name\n", name)
		}
	}
	return known
}

func (o options) check(extra []string) error {
	switch {
	case len(extra) > 0:
		return fmt.Errorf("unexpected argument %q; choose a scene with -scene, or see -help", extra[0])
	case o.scene != "" && findListing(o.scene) < 0:
		return fmt.Errorf("there is no scene %q; use one of: %s", o.scene, sceneNames())
	case o.frames < 0:
		return fmt.Errorf("-frames is %d; use zero or more", o.frames)
	case o.agents < 0:
		return fmt.Errorf("-agents is %d; use 1 or more", o.agents)
	case o.headless && o.scene == "" && o.load == "":
		return fmt.Errorf("-headless has no menu; add -load, or -scene with one of: %s", sceneNames())
	case runtime.GOOS == "js" && (o.editor || o.save+o.load+o.assets+o.screenshot != ""):
		return errors.New("a browser has no files for -save, -load, -assets, -screenshot or -editor; F5 and F9 work without")
	case o.headless && o.screenshot != "":
		return errors.New("-screenshot needs a window; leave out -headless")
	}
	return nil
}

func (o options) sceneConfig() (scene.Config, error) {
	config := scene.Config{Seed: o.seed, Assets: assets.FS, Agents: o.agents}
	if o.assets != "" {
		if _, err := os.ReadDir(o.assets); err != nil {
			return config, fmt.Errorf("-assets: %w; name a folder like the project's assets", err)
		}
		config.Assets = os.DirFS(o.assets)
	}
	return config, nil
}

// live returns the assets for one scene to reload from, or nil for the embedded ones.
func (o options) live() *liveAssets {
	if o.assets == "" {
		return nil
	}
	return &liveAssets{dir: o.assets}
}
