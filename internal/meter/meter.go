// Package meter adds up time under names, frame by frame.
package meter

import (
	"cmp"
	"slices"
	"time"
)

// Window is how many frames one report covers.
const Window = 60

// Cost is ai.Cost.
type Cost struct {
	Name        string
	Mean, Worst time.Duration
	Calls       float64
}

// Account is the time spent under one name.
type Account struct {
	name              string
	frame, sum, worst time.Duration
	calls             int
}

// Add charges the account in the present frame.
func (a *Account) Add(d time.Duration, calls int) { a.frame, a.calls = a.frame+d, a.calls+calls }

// Meter holds accounts. The zero Meter is ready.
type Meter struct {
	accounts []*Account
	byName   map[string]*Account
	frames   int
	report   []Cost // of the last whole window; nil before there is one
}

// Account returns the account with a name. It is good until the window ends.
func (m *Meter) Account(name string) *Account {
	a := m.byName[name]
	if a == nil {
		if a = (&Account{name: name}); m.byName == nil {
			m.byName = map[string]*Account{}
		}
		m.accounts, m.byName[name] = append(m.accounts, a), a
	}
	return a
}

// EndFrame reports whether that also ended a window.
func (m *Meter) EndFrame() bool {
	for _, a := range m.accounts {
		a.frame, a.sum, a.worst = 0, a.sum+max(a.frame, 0), max(a.worst, a.frame)
	}
	if m.frames++; m.frames < Window {
		return false
	}
	m.report = m.sum()
	m.accounts, m.frames = nil, 0
	clear(m.byName)
	return true
}

// Costs returns the last whole window's, or what there is of the first, in the order that they were first charged.
func (m *Meter) Costs() []Cost {
	if m.report != nil {
		return slices.Clone(m.report)
	}
	return m.sum()
}

func (m *Meter) sum() []Cost {
	costs := []Cost{}
	for i := 0; i < len(m.accounts) && m.frames > 0; i++ {
		a := m.accounts[i]
		costs = append(costs, Cost{a.name, a.sum / time.Duration(m.frames), a.worst, float64(a.calls) / float64(m.frames)})
	}
	return costs
}

// Costliest sorts costs, the highest mean first.
func Costliest(costs []Cost) []Cost {
	slices.SortStableFunc(costs, func(a, b Cost) int { return cmp.Compare(b.Mean, a.Mean) })
	return costs
}

var origin = time.Now()

// Now reads the real clock. Tests put another in its place.
var Now = func() time.Duration { return time.Since(origin) }

// Overhead returns about how long a call of Now takes.
func Overhead() time.Duration {
	const calls = 32
	least := time.Hour
	for range 8 {
		began := Now()
		for range calls - 1 {
			Now()
		}
		least = min(least, (Now()-began)/calls)
	}
	return least
}
