package ai

import (
	"fmt"
	"slices"
	"strings"
)

// Entity identifies an agent or any other thing in the game. The zero Entity means no
// entity. With donburi it converts directly to and from donburi.Entity.
type Entity uint64

// Status is the state of a node or an agent. None and Paused can be read, but
// are never the result of an update.
type Status uint8

// The statuses.
const (
	None Status = iota
	Running
	Success
	Failure
	Paused
)

var statusNames = [...]string{"none", "running", "success", "failure", "paused"}

// Result returns Success for true and Failure for false.
func Result(ok bool) Status {
	if ok {
		return Success
	}
	return Failure
}

// Finished reports whether s is Success or Failure.
func (s Status) Finished() bool { return s == Success || s == Failure }

func (s Status) String() string {
	if int(s) >= len(statusNames) {
		return fmt.Sprintf("Status(%d)", uint8(s))
	}
	return statusNames[s]
}

// MarshalText returns the name that files use.
func (s Status) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads a status's name, in any letter case.
func (s *Status) UnmarshalText(text []byte) error {
	i := slices.Index(statusNames[:], strings.ToLower(string(text)))
	if i < 0 {
		return fmt.Errorf("%q is not a status; use one of: %s", text, strings.Join(statusNames[:], ", "))
	}
	*s = Status(i)
	return nil
}

// Outcome tells a Stop hook why its node ended.
type Outcome uint8

// The outcomes. Succeeded and Failed have the same values as Success and Failure.
const (
	Interrupted = Outcome(None)
	Succeeded   = Outcome(Success)
	Failed      = Outcome(Failure)
)

func (o Outcome) String() string {
	switch o {
	case Succeeded:
		return "succeeded"
	case Failed:
		return "failed"
	}
	return "interrupted"
}
