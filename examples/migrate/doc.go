// Package migrate holds the code of docs/getting-started.md: one enemy, before
// and after it moves from a switch to ebimiso. It is all in the example.
package migrate
