// Package halt cuts a call short once its entity is gone.
package halt

// Signal is the panic that does so. Whoever called the game's code recovers it, and reports no fault.
type Signal struct{}

// Error is seen only if nobody does.
func (Signal) Error() string {
	return "ebimiso: an entity was removed again while it was being removed; use Context.Despawn"
}
