package inspect

// scoring holds factors' values back until the whole formula has been scored,
// since of one that is scored for several targets only one is to be shown: the
// one that its system went by, or else the best.
type scoring struct {
	held     []*step
	formulas map[*State][][]*step // each scoring of a formula in this tick, by its top
	reported map[*State]bool      // in this tick, and not just through a twin
}

func (sc *scoring) reset() {
	sc.held = nil
	clear(sc.formulas)
	clear(sc.reported)
}

func (sc *scoring) add(s *step) {
	b := s.board
	sc.held = append(sc.held, s)
	if s.group >= 0 || b.outline.isInFactor(s.node) {
		return
	}
	if sc.reported == nil {
		sc.formulas, sc.reported = map[*State][][]*step{}, map[*State]bool{}
	}
	top := &b.states[s.node]
	if !sc.reported[top] || s.Value > top.Value {
		sc.commit(sc.held)
	}
	sc.formulas[top], sc.held = append(sc.formulas[top], sc.held), nil
}

// settle makes an option's factors agree with the score that its system has reported for it.
func (sc *scoring) settle(judged *step) {
	b := judged.board
	top := b.outline.childOf(judged.group, Factor)
	if top < 0 {
		return
	}
	for i := top; judged.Value < 0 && i < b.outline[top].End; i++ {
		b.states[i] = State{}
	}
	for _, formula := range sc.formulas[&b.states[top]] {
		if clampScore(formula[len(formula)-1].Value) == judged.Value {
			sc.commit(formula)
			break
		}
	}
	delete(sc.formulas, &b.states[top])
}

func (sc *scoring) commit(formula []*step) {
	for _, s := range formula {
		b, value := s.board, finite(s.Value)
		if s.group >= 0 {
			b.score(s.group, value)
			continue
		}
		sc.reported[&b.states[s.node]] = true
		b.score(s.node, value)
		for _, twin := range b.twins[s.node] {
			if !sc.reported[&b.states[twin]] && b.outline.decider(twin) == b.outline.decider(s.node) {
				b.score(twin, value)
			}
		}
	}
}

// score gives a value to a node, and to the group that it is the score of.
func (b *board) score(i int, value float64) {
	s := &b.states[i]
	s.Value, s.Scored, s.Fresh, s.old = value, true, true, false
	if parent := b.outline[i].Parent; parent >= 0 && b.outline[parent].Sort == Group && b.outline[i].Sort != Group {
		group := &b.states[parent]
		if group.Value, group.Scored = value, true; !b.outline.isInFactor(parent) {
			group.Value = clampScore(value)
		}
	}
}

// isInFactor reports whether node i is an input or a group of a factor.
func (o Outline) isInFactor(i int) bool {
	owner := o.owner(i)
	return owner >= 0 && o[owner].Sort == Factor
}

func clampScore(x float64) float64 { return max(0, min(finite(x), 1)) }
