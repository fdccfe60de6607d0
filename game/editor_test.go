//go:build !js

package game

import (
	"encoding/json"
	"io"
	"net/http"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheEditorFollowsTheScene(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	o := options{editor: true, seed: 1}
	link, err := startEditor(&o, io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	defer link.close()
	config, _ := o.sceneConfig()
	for _, name := range []string{"duel", "tanks", ""} {
		var s *stage
		if o.scene = name; name != "" {
			s, err = firstStage(o, config, nil)
		}
		if tick, updateErr := link.update(s, nil); err != nil || updateErr != nil || !tick {
			t.Fatal(err, updateErr, tick)
		}
		response, err := http.Post(link.page.URL()+"api/folder", "", strings.NewReader("{}"))
		if err != nil {
			t.Fatal(err)
		}
		var got struct {
			Dir     string
			HasGame bool
		}
		err = json.NewDecoder(response.Body).Decode(&got)
		if response.Body.Close(); err != nil || got.HasGame != (name != "") || name != "" && filepath.Base(got.Dir) != name {
			t.Errorf("in %q the page has %+v: %v", name, got, err)
		}
	}
}
