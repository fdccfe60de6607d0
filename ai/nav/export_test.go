package nav

// Steps returns the cost, in cells, that the last search minimised, or false if the route needed none.
func (f *Finder) Steps() (cost float64, searched bool) {
	return float64(f.own.best) / float64(straightPrice), f.spent > 1
}
