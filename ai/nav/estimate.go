package nav

import "github.com/ebimiso/ebimiso/ai"

// spot is a point among the nodes, in the fixed point of prices.
type spot struct{ x, y price }

func spotOf(c Cell) spot { return spot{price(c.X) << priceBits, price(c.Y) << priceBits} }

func (l *lattice) spotAt(p ai.Vec2) spot { return spot{priceOf(p.X - l.shift), priceOf(p.Y - l.shift)} }

// to returns the price of the way to another over open ground.
func (a spot) to(b spot) price {
	x, y := max(a.x-b.x, b.x-a.x), max(a.y-b.y, b.y-a.y)
	return max(x, y) + min(x, y)*(diagonalPrice-straightPrice)>>priceBits
}

// heuristic gives the least that the way from a body to a place can cost: that of
// a straight walk, unless it can be beaten by way of shortcuts, such as teleporters.
type heuristic struct {
	body    spot
	beacons []beacon // the exits of the shortcuts that gain the soonest
	ceiling price    // the least that a way by any other shortcut costs

	bounds [][2]price // to each shortcut's entry and exit, while it is built
}

type beacon struct {
	at    spot
	price price
}

const mostBeacons = 8

// build is Dijkstra's algorithm over the shortcuts, with straight walks between them.
func (h *heuristic) build(l *lattice, body ai.Vec2) {
	h.body, h.beacons, h.ceiling = l.spotAt(body), h.beacons[:0], noWay
	h.bounds = filled(h.bounds, len(l.shortcuts), [2]price{noWay, noWay})
	for latest := (beacon{at: h.body}); len(l.shortcuts) > 0; h.beacons = append(h.beacons, latest) {
		next := beacon{price: noWay}
		for i := range l.shortcuts {
			s, bounds := &l.shortcuts[i], &h.bounds[i]
			exit := spotOf(l.cell(s.exit))
			bounds[0], bounds[1] = min(bounds[0], latest.price+latest.at.to(spotOf(l.cell(s.entry)))), min(bounds[1], latest.price+latest.at.to(exit))
			if through := bounds[0] + s.price; through < min(bounds[1], next.price) {
				next = beacon{exit, through}
			}
		}
		if latest = next; next.price == noWay || len(h.beacons) == mostBeacons {
			h.ceiling = next.price
			return
		}
	}
}

func (h *heuristic) estimate(place spot) price {
	least := h.body.to(place)
	if len(h.beacons) > 0 {
		least = min(least, h.ceiling)
		for _, b := range h.beacons {
			if b.price >= least {
				break
			}
			least = min(least, b.price+b.at.to(place))
		}
	}
	return least
}
