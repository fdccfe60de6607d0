// Package ownkind holds the example of docs/extending.md: a node kind written
// outside the library, which loads from a file, saves and shows in the inspector.
package ownkind
