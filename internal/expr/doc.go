// Package expr compiles the expressions of behaviour files, such as `$ammo > 0 and not $reloading`.
// docs/expressions.md describes the language.
//
// The text is split into tokens (token.go) and parsed into a tree (parse.go). Types are checked
// as the tree is turned into closures (compile.go, operators.go, functions.go), which run with no allocation.
//
// The parser is our own. General ones have no literals such as 1m30s, and the best known of them
// calls methods by name, which stops the linker from dropping unused code in every game.
package expr

import (
	"fmt"
	"unicode/utf8"
)

// Limits on one expression.
const (
	MaxLength = 2000 // in bytes
	MaxDepth  = 50   // of brackets, calls, conditionals and signs within each other
)

// Error is a fault in an expression.
type Error struct {
	Column  int // in characters from the start of the expression, counting from 1
	Message string
}

func (e *Error) Error() string {
	return fmt.Sprintf("column %d of the expression: %s", e.Column, e.Message)
}

// fault is a panic that ends the reading of an expression. Compile turns it into an Error.
type fault struct {
	offset  int
	message string
}

func failAt(offset int, format string, args ...any) {
	panic(fault{offset, fmt.Sprintf(format, args...)})
}

// catch runs read, and returns its fault if it has one.
func catch(source string, read func()) (err *Error) {
	defer func() {
		switch caught := recover().(type) {
		case nil:
		case fault:
			err = &Error{utf8.RuneCountInString(source[:caught.offset]) + 1, caught.message}
		default:
			panic(caught)
		}
	}()
	read()
	return nil
}
