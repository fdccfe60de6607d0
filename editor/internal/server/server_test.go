package server

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/fstest"
)

func TestTheDefaultPortMayBeLeftOut(t *testing.T) {
	s := New(fstest.MapFS{"index.html": {}}, nil)
	for _, c := range []struct {
		listening, host, origin string
		want                    int
	}{
		{"127.0.0.1:80", "127.0.0.1", "http://127.0.0.1", http.StatusOK},
		{"127.0.0.1:80", "127.0.0.1:80", "http://127.0.0.1", http.StatusOK},
		{"[::1]:80", "[::1]", "http://[::1]", http.StatusOK},
		{"127.0.0.1:80", "127.0.0.1", "http://127.0.0.1:8080", http.StatusForbidden},
		{"127.0.0.1:8080", "127.0.0.1", "", http.StatusForbidden},
		{"127.0.0.1:8080", "127.0.0.1:8080", "http://127.0.0.1", http.StatusForbidden},
	} {
		s.hosts = []string{c.listening}
		request, response := httptest.NewRequest(http.MethodGet, s.URL(), nil), httptest.NewRecorder()
		request.Host = c.host
		request.Header.Set("Origin", c.origin)
		if s.http.Handler.ServeHTTP(response, request); response.Code != c.want {
			t.Errorf("%+v gave %d", c, response.Code)
		}
	}
}
