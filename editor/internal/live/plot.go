package live

import "github.com/ebimiso/ebimiso/ai"

// plot is an [ai.Plot] as the page draws it.
type plot struct {
	Agent  plotPoint   `json:"agent"`
	Points []plotPoint `json:"points"`
}

type plotPoint struct {
	X       float64  `json:"x"`
	Y       float64  `json:"y"`
	Score   *float64 `json:"score,omitempty"`
	Passed  bool     `json:"passed,omitempty"`
	Chosen  bool     `json:"chosen,omitempty"`
	Dropped string   `json:"dropped,omitempty"`
}

func plotOf(from *ai.Plot) *plot {
	if from == nil || len(from.Points) == 0 {
		return nil
	}
	p := &plot{Agent: plotPoint{X: from.From.X, Y: from.From.Y}, Points: make([]plotPoint, len(from.Points))}
	for i, point := range from.Points {
		if p.Points[i] = (plotPoint{point.At.X, point.At.Y, nil, point.Passed, point.Chosen, point.Dropped}); point.Scored {
			p.Points[i].Score = finite(point.Score)
		}
	}
	return p
}
