package measure

import (
	"errors"
	"os"
	"runtime"
	"runtime/pprof"
)

// Begin keeps the program to one thread, so that the collector's work counts
// too. If a file is named, it writes a CPU profile there until stop is called.
func Begin(profile string) (stop func(), err error) {
	runtime.GOMAXPROCS(1)
	if profile == "" {
		return func() {}, nil
	}
	file, err := os.Create(profile)
	if err != nil {
		return nil, err
	}
	if err := pprof.StartCPUProfile(file); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return func() {
		pprof.StopCPUProfile()
		_ = file.Close()
	}, nil
}
