//go:build !donburi_public

package host

// PublicOnly is set by the build tag donburi_public, which keeps hosts to donburi's public API.
const PublicOnly = false
