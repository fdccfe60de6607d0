package editor_test

import (
	"bytes"
	"encoding/json"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/ebimiso/ebimiso/assets"
	"github.com/ebimiso/ebimiso/editor"
	"github.com/ebimiso/ebimiso/editor/internal/folder"
	"github.com/ebimiso/ebimiso/editor/internal/server"
)

func must[T any](v T, err error) T {
	check(err)
	return v
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

type object = map[string]any

// client asks what the page does.
type client struct {
	*editor.Editor
	t   *testing.T
	dir string
}

func serve(t *testing.T, dir string, options editor.Options) client {
	page := must(editor.Serve(dir, options))
	t.Cleanup(func() { check(page.Close()) })
	return client{page, t, dir}
}

func (c client) write(name, text string) {
	check(os.WriteFile(filepath.Join(c.dir, name), []byte(text), 0o666))
}

func (c client) read(name string) string {
	return string(must(os.ReadFile(filepath.Join(c.dir, name))))
}

func send(r *http.Request) (status int, body string) {
	response := must(http.DefaultClient.Do(r))
	defer response.Body.Close()
	return response.StatusCode, string(must(io.ReadAll(response.Body)))
}

func (c client) ask(route string, request object) (status int, body string) {
	request["dir"] = c.dir
	return send(must(http.NewRequest(http.MethodPost, c.URL()+"api/"+route, bytes.NewReader(must(json.Marshal(request))))))
}

func saving(name, text, base string) object {
	return object{"file": name, "drafts": object{name: object{"data": []byte(text), "base": base}}}
}

func version(text string) string { return folder.Version([]byte(text)) }

func (c client) answers(route string, request object, want string) {
	c.t.Helper()
	if _, body := c.ask(route, request); !strings.Contains(body, want) {
		c.t.Errorf("%s gave %.300s, without %s", route, body, want)
	}
}

func TestOnlyThePageIsAnswered(t *testing.T) {
	c := serve(t, t.TempDir(), editor.Options{})
	address := must(url.Parse(c.URL()))
	site := "http://" + address.Host
	for _, try := range []struct {
		url, host, origin string
		want              int
	}{
		{c.URL(), "", "", http.StatusOK},
		{c.URL(), "", site, http.StatusOK},
		{c.URL(), "localhost:" + address.Port(), "", http.StatusOK},
		{site + "/", "", "", http.StatusForbidden},
		{site + strings.ToLower(address.Path), "", "", http.StatusForbidden},
		{c.URL(), "", "http://elsewhere.test", http.StatusForbidden},
		{c.URL(), "", "null", http.StatusForbidden},
		{c.URL(), "elsewhere.test:" + address.Port(), "", http.StatusForbidden},
	} {
		for method, route := range map[string]string{http.MethodGet: "main.js", http.MethodPost: "api/folder"} {
			r := must(http.NewRequest(method, try.url+route, strings.NewReader("{}")))
			if r.Host = try.host; try.origin != "" {
				r.Header.Set("Origin", try.origin)
			}
			if status, body := send(r); status != try.want {
				t.Errorf("%s %+v: %d %.80s", route, try, status, body)
			}
		}
	}
	if other := serve(t, c.dir, editor.Options{}); must(url.Parse(other.URL())).Path == address.Path {
		t.Error("two editors have one token")
	}
	if status, _ := c.ask("view", object{"text": strings.Repeat("a", server.MaxRequest)}); status != http.StatusRequestEntityTooLarge {
		t.Errorf("a huge request gave %d", status)
	}
}

func TestServeRefusesWhatItCannotServe(t *testing.T) {
	for _, addr := range []string{":0", "0.0.0.0:0", "8080"} {
		if _, err := editor.Serve(".", editor.Options{Addr: addr}); err == nil || !strings.Contains(err.Error(), "loopback") {
			t.Errorf("%s: %v", addr, err)
		}
	}
	if _, err := editor.Serve("editor.go", editor.Options{}); err == nil || !strings.Contains(err.Error(), "name a folder") {
		t.Error(err)
	}
}

func TestNothingOutsideTheFolderIsReached(t *testing.T) {
	const secret = "root: Secret\n"
	outer := client{dir: t.TempDir()}
	outer.write("outside.yaml", secret)
	check(os.Mkdir(filepath.Join(outer.dir, "in"), 0o777))
	c := serve(t, filepath.Join(outer.dir, "in"), editor.Options{})
	names := []string{"../outside.yaml", filepath.Join(outer.dir, "outside.yaml"), `..\outside.yaml`, ".git/hook.yaml", "run.sh"}
	if runtime.GOOS != "windows" { // where links need a privilege
		check(os.Symlink("../outside.yaml", filepath.Join(c.dir, "link.yaml")))
		check(os.Symlink("..", filepath.Join(c.dir, "up")))
		names = append(names, "link.yaml", "up/outside.yaml", "up/new.yaml")
	}
	for _, name := range names {
		for route, request := range map[string]object{
			"view": {"file": name}, "create": {"file": "copy.yaml", "from": name}, "dry": {"load": object{"dir": c.dir, "file": name}},
		} {
			if status, body := c.ask(route, request); strings.Contains(body, "Secret") || status == http.StatusOK && !strings.Contains(body, "the folder has no") {
				t.Errorf("%s of %s: %d %.200s", route, name, status, body)
			}
		}
		for _, base := range []string{"", version(secret)} {
			if status, body := c.ask("save", saving(name, "root: Mine\n", base)); status == http.StatusOK && !strings.Contains(body, `"versions":{}`) {
				t.Errorf("saving %s: %s", name, body)
			}
		}
	}
	if outer.read("outside.yaml") != secret || len(must(os.ReadDir(outer.dir))) != 2 {
		t.Error("the outer folder has changed")
	}
}

func TestSavingReplacesOnlyTheVersionThatWasOpened(t *testing.T) {
	c := serve(t, t.TempDir(), editor.Options{})
	c.answers("save", saving("new/a.yaml", "one", ""), version("one"))
	c.answers("save", saving("new/a.yaml", "two", ""), `"conflicts":{"new/a.yaml":"`+version("one"))
	c.answers("save", saving("new/a.yaml", "two", version("other")), `"conflicts":{"new/a.yaml"`)
	c.answers("save", saving("b.bt", "tree", ""), "not in the native format")
	if c.read("new/a.yaml") != "one" {
		t.Error("the file was overwritten")
	}
	if runtime.GOOS == "windows" {
		return
	}
	file := filepath.Join(c.dir, "new/a.yaml")
	check(os.Chmod(file, 0o640))
	check(os.Symlink("new/a.yaml", filepath.Join(c.dir, "link.yaml")))
	c.answers("save", saving("link.yaml", "two", version("one")), version("two"))
	if mode := must(os.Stat(file)).Mode(); c.read("new/a.yaml") != "two" || mode != 0o640 || len(must(os.ReadDir(filepath.Dir(file)))) != 1 {
		t.Errorf("saving through a link gave %q, %v", c.read("new/a.yaml"), mode)
	}
	check(os.Chmod(file, 0o440))
	c.answers("save", saving("new/a.yaml", "three", version("two")), "read-only")
}

func TestEveryAssetOpensAndIsSavedAsItWas(t *testing.T) {
	behaviours, dir := must(fs.Sub(assets.FS, "behaviours")), t.TempDir()
	check(os.CopyFS(dir, behaviours))
	c := serve(t, dir, editor.Options{})
	files, _, err := folder.Folder(dir).Read()
	if len(files) < 20 {
		t.Fatal(len(files), err)
	}
	for name, original := range files {
		var view struct {
			Text    string
			Native  bool
			Scene   *struct{ Boxes []any }
			Changes map[string]struct{ After []byte }
		}
		viewOf := func(request object) {
			request["file"], view.Changes = name, nil
			if _, body := c.ask("view", request); json.Unmarshal([]byte(body), &view) != nil || view.Scene == nil || len(view.Scene.Boxes) < 2 {
				t.Fatalf("%s: %.300s", name, body)
			}
		}
		if viewOf(object{}); !view.Native {
			for _, copied := range []string{"copy.yaml", "copy.json"} {
				var draft object
				_, body := c.ask("create", object{"file": copied, "from": name})
				check(json.Unmarshal([]byte(body), &draft))
				c.answers("view", object{"file": copied, "drafts": object{copied: draft}}, `"problems":[]`)
			}
			continue
		}
		// An edit and its opposite, so that the text has been through the editor.
		text := view.Text
		viewOf(object{"edit": object{"op": "into", "node": "/", "slot": "graphs", "clip": object{"role": "group", "kind": "graph"}}})
		request := saving(name, string(view.Changes[name].After), folder.Version(original))
		c.ask("save", request)
		if viewOf(object{"edit": object{"op": "remove", "node": "/graphs/graph"}}); view.Text != text {
			t.Fatalf("%s became\n%s", name, view.Text)
		}
		if c.ask("save", saving(name, string(view.Changes[name].After), version(c.read(name)))); c.read(name) != string(original) {
			t.Errorf("%s was saved as\n%s", name, c.read(name))
		}
	}
}

func TestABrokenFileShowsItsFaultAndSparesTheOthers(t *testing.T) {
	c := serve(t, t.TempDir(), editor.Options{})
	c.write("broken.yaml", "root:\n\t- A\n")
	c.write("sound.yaml", "blackboard: {n: int}\nroot: {if: {compare: $n, above: 2}, do: Go}\n")
	c.answers("view", object{"file": "broken.yaml"}, `"why":"broken.yaml:2:1: this line is indented with a tab`)
	c.answers("view", object{"file": "broken.yaml", "text": "root: A\n"}, `"problems":[]`)
	c.answers("dry", object{"load": object{"dir": c.dir, "file": "broken.yaml"}}, "indented with a tab")
	c.answers("dry", object{"load": object{"dir": c.dir, "file": "sound.yaml"}, "step": true}, `"status":"failure"`)
	c.answers("dry", object{"keys": object{"n": "many"}}, "$n cannot be many; use a number")
	c.answers("dry", object{"keys": object{"n": "3"}, "step": true}, "Go started")
}
