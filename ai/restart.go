package ai

// Restart tells of progress that was not carried over a load or a reload.
type Restart struct {
	Entity Entity
	Path   string // of the node that starts afresh, or of the key or event that was dropped
	Why    string
}

func (r Restart) String() string { return r.Path + ": " + r.Why }
