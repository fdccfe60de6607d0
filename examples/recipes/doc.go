// Package recipes runs every recipe of docs/recipes.md, each in a test file of its own.
// The tests read the behaviour files from that page.
package recipes
