package library_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

func machineDoing(id, action string) string {
	return "<FSM_Machine><FSMid>" + id + "</FSMid>" + machineXML("CLASSIC", stateXML("YES", "In", "<S_Action>"+action+"</S_Action>"))[len("<FSM_Machine>"):]
}

func TestAPathFromTheUnityProjectIsFoundFromAnyFolder(t *testing.T) {
	for _, ref := range []string{"/Assets/FSM/Parts/inner.xml", `\Assets\FSM\Parts\inner.xml`, "Assets/FSM/Parts/inner.xml"} {
		disk := files{
			"game/Assets/FSM/outer.xml":        includerXML(ref),
			"game/Assets/FSM/Parts/inner.xml":  machineDoing("right", "A"),
			"game/Assets/FSM/Spare/inner.xml":  machineDoing("spare", "B"),
			"other/Assets/FSM/Parts/inner.xml": machineDoing("other", "C"),
		}.fs()
		for _, top := range []string{".", "game", "game/Assets", "game/Assets/FSM", "game/Assets/FSM/outer.xml"} {
			t.Run(ref+" in "+top, func(t *testing.T) {
				g := newGame(t)
				wantProblems(t, g.Load(disk, top).Problems)
				g.plays("outer", "running A")
				if filepath.Ext(top) == "" { // as with os.DirFS and in the editor, where the folder's name is not known
					folder, err := fs.Sub(disk, top)
					must(t, err)
					g = newGame(t)
					wantProblems(t, g.Load(folder).Problems)
					g.plays("outer", "running A")
				}
			})
		}
	}
}

func TestAPathFromTheUnityProjectTakesNoNamesake(t *testing.T) {
	outer, right, namesake := includerXML("/Assets/FSM/inner.xml"), machineDoing("right", "A"), machineDoing("namesake", "B")
	newGame(t).load(files{"Assets/FSM/outer.xml": outer, "Assets/FSM/inner.xml": right, "FSM/inner.xml": namesake}).plays("outer", "running A")

	refuses(t, files{"outer.xml": outer, "FSM/inner.xml": right, "inner.xml": namesake},
		`outer.xml:2:40: "/Assets/FSM/inner.xml" could mean FSM/inner.xml or inner.xml; give the path from this file`)
	refuses(t, files{"mod/outer.xml": outer, "mod/Assets/FSM/inner.xml": right, "Assets/FSM/inner.xml": namesake},
		`mod/outer.xml:2:40: "/Assets/FSM/inner.xml" could mean mod/Assets/FSM/inner.xml or Assets/FSM/inner.xml`)

	apart := files{"Assets/NPC/outer.xml": outer, "Assets/FSM/inner.xml": right, "Assets/NPC/inner.xml": namesake}
	wantProblems(t, newGame(t).Load(apart.fs(), "Assets/NPC").Problems, `Assets/NPC/outer.xml:2:40: "/Assets/FSM/inner.xml" leads out of the folder`)
}

func TestAPathFromTheUnityProjectStaysInTheFolder(t *testing.T) {
	for _, ref := range []string{"/../outside.xml", "/Assets/../../outside.xml", "//npc/inside.xml", "/Assets/up/outside.xml", "/Assets/missing.xml", "/"} {
		dir := t.TempDir()
		must(t, os.CopyFS(dir, files{"npc/g.xml": includerXML(ref), "npc/inside.xml": machineDoing("in", "A"), "outside.xml": machineDoing("out", "B")}.fs()))
		if err := os.Symlink("..", filepath.Join(dir, "npc", "up")); err != nil {
			t.Skip(err)
		}
		wantError(t, newGame(t).Load(os.DirFS(filepath.Join(dir, "npc"))).Err(), `g.xml:2:40: "`+ref+`" leads out of the folder`)
	}
}
