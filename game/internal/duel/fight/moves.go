package fight

// A Move is what a fighter does with a turn. The player's are also the names
// of the events that the knight's machine hears.
type Move string

// The moves.
const (
	Strike   Move = "strike"
	Shoot    Move = "shoot"
	Charge   Move = "charge"  // the first turn of a charged attack
	Unleash  Move = "unleash" // and the second
	Block    Move = "block"
	Sidestep Move = "sidestep"
	Recoil   Move = "recoil"
	Heal     Move = "heal"
	Steal    Move = "steal"

	Run      Move = "run"
	Escape   Move = "escape"
	Stumble  Move = "stumble"
	Struggle Move = "struggle"
	Hesitate Move = "hesitate" // the behaviour made no move
)

// Hand is what the player chooses from, in the order of the number keys.
var Hand = []Move{Strike, Shoot, Charge, Block, Sidestep, Recoil, Heal, Steal}

// A Rule gives a move's numbers.
type Rule struct {
	Cost        int // in mana
	Least, Most int // its damage
	Melee       bool
	Blocked     int  // the percentage of the damage that a block stops
	Dodged      int  // the percentage of sidesteps that avoid it
	Quick       bool // it comes before the other side's move
}

// Rules has an entry for every move.
var Rules = map[Move]Rule{
	Strike:   {Least: 12, Most: 15, Melee: true, Blocked: 60, Dodged: 100},
	Shoot:    {Least: 9, Most: 11, Blocked: 100},
	Unleash:  {Least: 30, Most: 34, Melee: true, Blocked: 50, Dodged: 50},
	Recoil:   {Cost: 4, Least: 25, Most: 29, Melee: true, Blocked: 50, Dodged: 100},
	Steal:    {Cost: 5, Least: 12, Most: 15, Blocked: 50},
	Heal:     {Cost: 5},
	Charge:   {},
	Block:    {Quick: true},
	Sidestep: {Quick: true},
	Run:      {Quick: true},
	Escape:   {Quick: true},
	Stumble:  {Quick: true},
	Struggle: {},
	Hesitate: {},
}

// Attacks reports whether the move does damage.
func (m Move) Attacks() bool { return Rules[m].Most > 0 }

// The numbers that belong to one move, or to none.
const (
	MaxMana       = 10
	BlockMana     = 2  // gained by blocking, besides the 1 that every turn gives
	RiposteDamage = 8  // to a fighter whose melee attack is sidestepped
	RecoilDamage  = 6  // to the fighter who lands a recoil attack; it never kills
	HealAmount    = 26 // health

	startingMana = 2
	knightHealth = 100
)
