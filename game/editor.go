//go:build !js

package game

import (
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/ebimiso/ebimiso/assets"
	"github.com/ebimiso/ebimiso/editor"
	"github.com/ebimiso/ebimiso/game/inspector"
)

// editorLink keeps the editor of -editor on whatever scene is being played. With nil there is no editor.
type editorLink struct {
	page    *editor.Editor
	assets  string
	dir     string
	options editor.Options
}

// startEditor serves the editor, if the flags ask for it. Embedded files cannot
// be saved, so unless they name a folder it makes a copy, and sets o.assets.
func startEditor(o *options, stderr io.Writer) (link *editorLink, err error) {
	if !o.editor {
		return nil, nil
	}
	if o.assets == "" {
		if o.assets, err = os.MkdirTemp("", "ebimiso-assets-"); err == nil {
			err = os.CopyFS(o.assets, assets.FS)
		}
		if err != nil {
			return nil, fmt.Errorf("-editor: %w; name a folder with -assets", err)
		}
		fmt.Fprintf(stderr, "Edits are saved to a copy of the assets, in %s; -assets names a folder of your own.\n", o.assets)
	}
	link = &editorLink{assets: o.assets, dir: filepath.Join(o.assets, "behaviours")}
	if link.page, err = editor.Serve(link.dir, editor.Options{}); err != nil {
		return nil, err
	}
	fmt.Fprintln(stderr, "The editor is at", link.page.URL())
	return link, nil
}

// update serves the page between ticks. The stage is nil on the menu, and the
// overlay in a headless run, which is to tick only if update reports true.
func (l *editorLink) update(s *stage, overlay *inspector.Inspector) (tick bool, err error) {
	if l == nil {
		return true, nil
	}
	options := editor.Options{Library: l.options.Library}
	if s != nil {
		options = editor.Options{Library: s.cast.Library, Brains: s.cast.Brains, Name: s.cast.Name, Facts: s.cast.Facts}
	}
	if overlay != nil {
		options.Clock = overlay
	}
	if options.Brains != l.options.Brains {
		if l.options = options; s != nil {
			l.dir = filepath.Join(l.assets, filepath.FromSlash(s.cast.Folder))
		}
		err = l.page.Retarget(l.dir, options)
	}
	return l.page.Update(), err
}

func (l *editorLink) close() {
	if l != nil {
		_ = l.page.Close() // the demo is ending
	}
}
