package steer

import (
	"math"
)

// Matcher pairs the rows of a table with its columns, by the Hungarian method.
// It keeps its storage from call to call. The zero Matcher is ready to use.
type Matcher struct {
	rowPrices []float64
	columnOf  []int
	columns   []column
}

type column struct {
	price float64
	row   int // or -1

	// Of the search for the row that is being added:
	distance float64
	from     int // the row that reaches it
	settled  bool
}

// Cheapest gives each row a column of its own at the least total cost. A cost that is not
// finite forbids the pair. If not every row can have a column, earlier rows come first.
// It returns each row's column or -1, in a list that the next call overwrites. At worst
// it asks for rows × rows × columns costs.
func (m *Matcher) Cheapest(rows, columns int, cost func(row, column int) float64) []int {
	m.rowPrices = resized(m.rowPrices, rows)
	m.columnOf = resized(m.columnOf, rows)
	m.columns = resized(m.columns, columns)
	for i := range m.columns {
		m.columns[i] = column{row: -1}
	}
	for row := range rows {
		m.rowPrices[row], m.columnOf[row] = 0, -1
		if free := m.search(row, cost); free >= 0 {
			m.augment(row, free)
		}
	}
	return m.columnOf
}

// search returns the free column that is cheapest to make room through, or -1.
func (m *Matcher) search(row int, cost func(row, column int) float64) int {
	for i := range m.columns {
		m.columns[i].distance, m.columns[i].settled = math.Inf(1), false
	}
	for reached := 0.0; ; {
		nearest, least := -1, math.Inf(1)
		for i := range m.columns {
			c := &m.columns[i]
			if c.settled {
				continue
			}
			if d := reached + cost(row, i) - m.rowPrices[row] - c.price; d < c.distance && !math.IsInf(d, -1) {
				c.distance, c.from = d, row
			}
			if c.distance < least || c.distance == least && nearest >= 0 && c.row < 0 && m.columns[nearest].row >= 0 {
				nearest, least = i, c.distance
			}
		}
		if nearest < 0 || m.columns[nearest].row < 0 {
			return nearest
		}
		m.columns[nearest].settled, row, reached = true, m.columns[nearest].row, least
	}
}

// augment moves each row on the way to a free column along by one.
func (m *Matcher) augment(row, free int) {
	total := m.columns[free].distance
	m.rowPrices[row] += total
	for i := range m.columns {
		if c := &m.columns[i]; c.settled {
			c.price -= total - c.distance
			m.rowPrices[c.row] += total - c.distance
		}
	}
	for free >= 0 {
		c := &m.columns[free]
		c.row = c.from
		m.columnOf[c.row], free = free, m.columnOf[c.row]
	}
}
