package cli

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/pflag"

	"github.com/ebimiso/ebimiso/ai"
	"github.com/ebimiso/ebimiso/ai/learn/onnx"
	"github.com/ebimiso/ebimiso/editor"
)

func prepareEdit(flags *pflag.FlagSet) func(invocation) error {
	addr := flags.String("addr", "127.0.0.1:0", "the `address` to listen at, on loopback; port 0 is any free one")
	catalog := catalogFlag(flags)
	return func(call invocation) (err error) {
		if len(call.files) > 1 {
			return usageError(call.files[1] + " is one argument too many")
		}
		options := editor.Options{Addr: *addr, Kinds: []ai.Part{onnx.Kind()}}
		if *catalog != "" {
			if options.Library, err = newLibrary(*catalog); err != nil {
				return err
			}
		}
		running, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
		defer stop()
		page, err := editor.Serve(call.files[0], options)
		if err != nil {
			return err
		}
		fmt.Fprintln(call.stdout, page.URL())
		fmt.Fprintln(call.stderr, "Open that address in a browser. Ctrl+C stops the editor.")
		<-running.Done()
		return page.Close()
	}
}
