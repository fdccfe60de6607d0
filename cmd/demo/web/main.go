// Web builds the demo for a browser and serves it to this machine. Run it in
// the checkout, or in a module that requires ebimiso. See docs/demo.md.
package main

import (
	"bytes"
	_ "embed"
	"flag"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

const demo = "github.com/ebimiso/ebimiso/cmd/demo"

//go:embed index.html
var page []byte

func main() {
	port := flag.Uint("port", 0, "serve on this `port` of 127.0.0.1 (default: any that is free)")
	flag.Parse()
	if flag.NArg() > 0 {
		fmt.Fprintf(os.Stderr, "web: unexpected argument %q; the demo's flags go in the address, as in /?scene=village\n", flag.Arg(0))
		os.Exit(2)
	}
	fmt.Fprintln(os.Stderr, "web:", serve(*port))
	os.Exit(1)
}

// serve returns only after a problem.
func serve(port uint) error {
	listener, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", port))
	if err != nil {
		return fmt.Errorf("%w; choose another -port", err)
	}
	defer listener.Close()
	fmt.Fprintln(os.Stderr, "Building the demo for a browser...")
	program, loader, err := build()
	if err != nil {
		return err
	}
	routes := http.NewServeMux()
	routes.Handle("GET /{$}", file("index.html", page))
	routes.Handle("GET /wasm_exec.js", file("wasm_exec.js", loader))
	routes.Handle("GET /demo.wasm", file("demo.wasm", program))
	fmt.Printf("Play at http://%s/ (Ctrl+C stops the server)\n", listener.Addr())
	return http.Serve(listener, routes)
}

// build returns the demo as WebAssembly, and the script with which that version of Go starts it.
func build() (program, loader []byte, err error) {
	folder, err := os.MkdirTemp("", "ebimiso-web")
	if err != nil {
		return nil, nil, err
	}
	defer os.RemoveAll(folder)
	built := filepath.Join(folder, "demo.wasm")
	if _, err := goForBrowser("build", "-o", built, demo); err != nil {
		return nil, nil, err
	}
	root, err := goForBrowser("env", "GOROOT")
	if err != nil {
		return nil, nil, err
	}
	if program, err = os.ReadFile(built); err != nil {
		return nil, nil, err
	}
	loader, err = os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	return program, loader, err
}

func goForBrowser(args ...string) (output string, err error) {
	cmd := exec.Command("go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), os.Stderr
	text, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w; run this in the checkout, with Go installed", args[0], err)
	}
	return strings.TrimSpace(string(text)), nil
}

func file(name string, content []byte) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
	}
}
