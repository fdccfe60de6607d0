package watch_test

import (
	"log"
	"os"

	"github.com/ebimiso/ebimiso/ai/bt"
	"github.com/ebimiso/ebimiso/ai/library"
	"github.com/ebimiso/ebimiso/ai/library/watch"
)

func Example() {
	lib := library.New(bt.Kinds()...)
	if err := lib.Load(os.DirFS("behaviours")).Err(); err != nil {
		log.Print(err)
		return
	}
	watcher, err := watch.New(lib, "behaviours")
	if err != nil {
		log.Print(err)
		return
	}
	defer watcher.Close()

	// In Game.Update, before the agents tick:
	if report := watcher.Poll(); report != nil && report.Err() != nil {
		log.Print(report.Err()) // the old version keeps running
	}
}
