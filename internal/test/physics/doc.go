// Package physics tests solid crowds in a game whose bodies are moved by
// Chipmunk. It is a module of its own, so that the library does not require that engine.
package physics
