package watch

import (
	"errors"
	"fmt"

	"github.com/ebimiso/ebimiso/ai"
)

func start(string, chan ai.Problems, *dataNames) (func() error, error) {
	return nil, fmt.Errorf("%w: WebAssembly cannot watch files; call Library.Reload yourself", errors.ErrUnsupported)
}
