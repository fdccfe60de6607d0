package savefile

import "fmt"

// Section is one named part of a host's state.
type Section struct {
	Name  string
	State any   // a pointer to plain data
	Err   error // from copying it
}

// Sections is what a [SectionHost] captures and reinstates, behind a pointer.
type Sections []Section

// Err returns the error of the first section that could not be copied.
func (sections Sections) Err() error {
	for _, s := range sections {
		if s.Err != nil {
			return fmt.Errorf("the module %s: %w", s.Name, s.Err)
		}
	}
	return nil
}

// SectionHost is an ai.Host whose state is in sections, each of which a load reads by itself.
type SectionHost interface {
	// BlankSections returns new copies of the sections as they were before any update.
	BlankSections() Sections
	// EachEntity calls visit with every entity that exists.
	EachEntity(visit func(entity uint64))
}
