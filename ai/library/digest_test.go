package library_test

import (
	"crypto/sha256"
	"testing"
	"testing/fstest"

	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/library"
)

func TestDigestsAreOfTheTextThatLastLoaded(t *testing.T) {
	files, lib := fstest.MapFS{"a.yaml": {Data: []byte("root: fail")}}, library.New(bt.Kinds()...)
	lib.Load(files)
	for _, c := range [][2]string{{"root: Nope", "root: fail"}, {"root: idle", "root: idle"}} {
		files["a.yaml"].Data = []byte(c[0])
		lib.Reload()
		if got := lib.Digests(); len(got) != 1 || got["a.yaml"] != sha256.Sum256([]byte(c[1])) {
			t.Errorf("with %q on disk, the digest is not that of %q", c[0], c[1])
		}
	}
}
