// Package rules has the tests that hold the whole module to its own rules:
// which package may import which, and that the manual matches the code.
package rules
