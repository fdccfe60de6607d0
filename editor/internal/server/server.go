// Package server answers the page. Drafts live in the page, which sends them
// with each request, so the server keeps nothing that a user could lose.
package server

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/editor/internal/live"
	"github.com/ebimiso/ebimiso/editor/internal/project"
)

// MaxRequest is the size in bytes of the largest request.
const MaxRequest = 16 << 20

// Subject is what is being edited.
type Subject struct {
	Dir     string
	Kinds   []ai.Part
	Catalog []byte // nil to take leaves on trust
	HasGame bool
}

type subject struct {
	Subject
	epoch    int // changes with the folder or the catalog
	language func() (*project.Language, error)
}

// Server serves one page.
type Server struct {
	http    http.Server
	token   string
	hosts   []string // by which it may be called; the first is its address
	subject atomic.Pointer[subject]
	former  sync.Map // by path, the last subject of each folder that the game has left
	game    *live.Game

	working sync.Mutex // on files, the language and dry; never held while waiting for the game
	dry     live.Dry
}

// New returns a server that is not yet listening.
func New(page fs.FS, game *live.Game) *Server {
	s := &Server{token: rand.Text(), game: game}
	routes := http.NewServeMux()
	routes.Handle("GET /", serveFiles(page))
	routes.Handle("POST /api/folder", handle(s.folder))
	routes.Handle("POST /api/view", handle(s.view))
	routes.Handle("POST /api/copy", handle(s.copy))
	routes.Handle("POST /api/create", handle(s.create))
	routes.Handle("POST /api/save", handle(s.save))
	routes.Handle("POST /api/compare", handle(s.compare))
	routes.Handle("POST /api/search", handle(s.search))
	routes.Handle("POST /api/move", handle(s.move))
	routes.Handle("POST /api/users", handle(s.users))
	routes.Handle("POST /api/delete", handle(s.delete))
	routes.Handle("POST /api/restore", handle(s.restore))
	routes.Handle("POST /api/dry", handle(s.rehearse))
	routes.Handle("POST /api/test", handle(s.saveTest))
	routes.Handle("POST /api/game", handle(s.look))
	s.http = http.Server{Handler: s.guard(http.StripPrefix("/"+s.token, routes)), ReadHeaderTimeout: 10 * time.Second, MaxHeaderBytes: 1 << 16}
	return s
}

// Show replaces the subject. It does not wait for requests.
func (s *Server) Show(next Subject) (err error) {
	if next.Dir, err = filepath.Abs(next.Dir); err != nil {
		return err
	}
	root, err := os.OpenRoot(next.Dir)
	if err != nil {
		return fmt.Errorf("%w; name a folder", err)
	}
	now := &subject{next, 1, sync.OnceValues(func() (*project.Language, error) { return project.NewLanguage(next.Kinds, next.Catalog) })}
	if was := s.subject.Load(); was != nil && was.Dir == next.Dir && bytes.Equal(was.Catalog, next.Catalog) {
		now.epoch, now.language = was.epoch, was.language
	} else if was != nil {
		now.epoch = was.epoch + 1
		left := *was
		left.HasGame = false
		s.former.Store(left.Dir, &left)
	}
	s.subject.Store(now)
	return root.Close()
}

// Listen starts to serve, at an address on loopback.
func (s *Server) Listen(addr string) error {
	host, _, err := net.SplitHostPort(addr)
	if err != nil || host != "localhost" && !net.ParseIP(host).IsLoopback() {
		return fmt.Errorf("the address %q is not a port on loopback; use one such as 127.0.0.1:8080", addr)
	}
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return err
	}
	_, port, _ := net.SplitHostPort(listener.Addr().String())
	s.hosts = []string{listener.Addr().String(), "localhost:" + port}
	go func() { _ = s.http.Serve(listener) }() // it ends with Close
	return nil
}

// URL returns the page's address.
func (s *Server) URL() string { return "http://" + s.hosts[0] + "/" + s.token + "/" }

// Close stops serving.
func (s *Server) Close() error { return s.http.Close() }

func (s *Server) guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Cache-Control", "no-store")
		token, _, inside := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
		switch origin := r.Header.Get("Origin"); {
		case !slices.ContainsFunc(s.hosts, func(host string) bool { return bare(host) == bare(r.Host) }):
			http.Error(w, "The editor answers only at the address that it printed.", http.StatusForbidden)
		case origin != "" && bare(origin) != "http://"+bare(r.Host):
			http.Error(w, "The editor answers only its own page.", http.StatusForbidden)
		case subtle.ConstantTimeCompare([]byte(token), []byte(s.token)) == 0:
			http.Error(w, "Open the whole address that the editor printed. It changes at each start.", http.StatusForbidden)
		case !inside:
			http.Redirect(w, r, "/"+s.token+"/", http.StatusFound)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// bare leaves the default port out of a host or an origin, as a browser does.
func bare(address string) string { return strings.TrimSuffix(address, ":80") }

// serveFiles names the types itself, since Windows may have others registered, and modules need theirs.
func serveFiles(page fs.FS) http.Handler {
	files, types := http.FileServerFS(page), map[string]string{".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if known, ok := types[path.Ext(r.URL.Path)]; ok {
			w.Header().Set("Content-Type", known+"; charset=utf-8")
		}
		files.ServeHTTP(w, r)
	})
}

// handle makes a handler of a function from JSON to JSON. An error is sent as text.
func handle[Request, Response any](answer func(context.Context, Request) (Response, error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var request Request
		if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, MaxRequest)).Decode(&request); errors.As(err, new(*http.MaxBytesError)) {
			http.Error(w, fmt.Sprintf("the request is larger than %d MiB; save some files", MaxRequest>>20), http.StatusRequestEntityTooLarge)
			return
		} else if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		response, err := answer(r.Context(), request)
		if err != nil {
			http.Error(w, err.Error(), http.StatusUnprocessableEntity)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(response) // the page has gone
	})
}
