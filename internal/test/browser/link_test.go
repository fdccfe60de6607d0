package browser_test

import (
	"context"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/components"
	"github.com/ebimiso/ebimiso/editor"
	"github.com/ebimiso/ebimiso/systems"
)

// link stands between a page and its editor, and makes the replies late.
type link struct {
	url   string
	delay atomic.Int64 // of each reply, as a time.Duration
	disk  sync.Mutex   // held while the editor saves, and by a test that rewrites a file from what it holds
	gate  sync.RWMutex // no reply passes while it is locked
}

func linkTo(t testing.TB, page *editor.Editor) *link {
	target, err := url.Parse(page.URL())
	if err != nil {
		t.Fatal(err)
	}
	l := &link{}
	proxy := &httputil.ReverseProxy{ErrorLog: log.New(io.Discard, "", 0), Transport: l, Rewrite: func(r *httputil.ProxyRequest) {
		r.SetURL(&url.URL{Scheme: "http", Host: target.Host})
		r.Out.Header.Del("Origin")
	}}
	server := httptest.NewServer(proxy)
	t.Cleanup(server.Close)
	l.url = server.URL + target.Path
	return l
}

func (l *link) RoundTrip(r *http.Request) (*http.Response, error) {
	if !strings.Contains(r.URL.Path, "/api/") {
		return http.DefaultTransport.RoundTrip(r)
	}
	defer func() {
		time.Sleep(time.Duration(l.delay.Load()))
		l.gate.RLock()
		defer l.gate.RUnlock()
	}()
	if strings.HasSuffix(r.URL.Path, "/save") {
		l.disk.Lock()
		defer l.disk.Unlock()
		r = r.WithContext(context.WithoutCancel(r.Context())) // so that the lock outlasts the save, even if the page is reloaded
	}
	return http.DefaultTransport.RoundTrip(r)
}

// hold keeps back every reply, as a suspended process does, until the function that it returns is called.
func (l *link) hold(t testing.TB) (release func()) {
	l.gate.Lock()
	release = sync.OnceFunc(l.gate.Unlock)
	t.Cleanup(release)
	return release
}

// editSlowly is edit, through a link.
func editSlowly(t testing.TB, files map[string]string) (designer, *link) {
	dir := folderWith(t, files)
	l := linkTo(t, serve(t, dir, editor.Options{}))
	return visitURL(t, dir, l.url), l
}

// soloGame is a running game with one agent.
type soloGame struct {
	page   *editor.Editor
	brains *systems.Behaviours
	agent  donburi.Entity
	orders chan func()
}

func playSolo(t *testing.T, dir, graph string) *soloGame {
	lib, world := systems.NewLibrary(), donburi.NewWorld()
	g := &soloGame{brains: systems.NewBehaviours(world, systems.Options{Library: lib}), agent: world.Create(components.Behaviour), orders: make(chan func())}
	if err := lib.Load(os.DirFS(dir)).Err(); err != nil || g.brains.SwapID(g.agent, graph) != nil {
		t.Fatal(err)
	}
	g.page = serve(t, dir, editor.Options{Library: lib, Brains: g.brains})
	ctx, stop := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() {
		for frames := time.Tick(time.Second / 60); ctx.Err() == nil; {
			select {
			case order := <-g.orders:
				order()
			case <-frames:
				if g.page.Update() {
					g.brains.Update(time.Second / 60)
				}
			}
		}
	})
	t.Cleanup(func() {
		stop()
		running.Wait()
	})
	return g
}

// do runs a function on the game's goroutine.
func (g *soloGame) do(t *testing.T, order func() error) {
	t.Helper()
	result := make(chan error)
	g.orders <- func() { result <- order() }
	if err := <-result; err != nil {
		t.Fatal(err)
	}
}

func (g *soloGame) swap(t *testing.T, graph string) {
	t.Helper()
	g.do(t, func() error { return g.brains.SwapID(g.agent, graph) })
}

// pickAgent picks the first agent of the live game.
func (d designer) pickAgent() {
	d.t.Helper()
	d.click("#tab-live")
	d.click("#cast .line")
	d.Sees("#views", "Follow")
	d.settle()
}
