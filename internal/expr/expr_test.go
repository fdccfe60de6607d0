package expr

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"
)

var results = map[string]any{
	"1 + 2 * 3": 7, "(1 + 2) * 3": 9, "10 - 3 - 2": 5, "7 / 2": 3.5, "1 - $n / 28": 0.75, "-$n % 3": 2, "7 % -3": -2, "5.5 % 2": 1.5,
	"--2": 2, ".5 + 1e2": 100.5, "1e-1": 0.1, "$n + $x": 9.5, "$small + 100": 300, "$single * 2": 1.0, "$unset + 1": 1, "${max-hp} - 1": 9, "$größe": 3,
	"$n > 0 and not $on": false, "not $n > 9": true, "true or false and false": true, "$n == 7.0": true, "$on != false": true,
	"$n > 5 ? 1 : 2.5": 1.0, "false ? 1 : $on ? 2 : 3": 2, "$on ? $ns : $none": []int{5, 6}, "$on?$foe:nobody": entity(4),
	"1m30s + $d": 93 * time.Second, "$d * 0.5": 1500 * time.Millisecond, "2 * $d": 6 * time.Second, "$d / 2": 1500 * time.Millisecond,
	"$d / 2s": 1.5, "$d % 2s": time.Second, "$d > 400ms": true, "-$d": -3 * time.Second,
	"$v + [1, $n]": Vector{4, 11}, "2 * $v / 4": Vector{1.5, 2}, "-$v": Vector{-3, -4}, "$v.x - $v.y": -1.0, "$v == [3, 4]": true, "$vs[0].y": 2.0,
	"$s == 'héllo'": true, `"it's" != $s`: true, "'$n'": "$n", "$foe != nobody": true, "self": entity(1), "$mood == $usual": true, "$on ? $mood : $usual": mood(2),
	"$ns[1]": 6, "$ns[2]": 0, "$ns[-1]": 0, "$none[0]": 0, "6 in $ns": true, "6.5 in $ns": false, "$foe not in $foes": false, "$mood in $moods": true,
	"'a' in $names": true, "[1, 2] in $vs": true, "1 in $none": false, "$n in [1, 7.0, 9]": true, "$s in ['a', 'b']": false, "1 in []": false,
	"length($ns)": 2, "length($none)": 0, "length($v)": 5.0, "length($s)": 5,
	"min(3, $n, 2)": 2, "max($x, 1)": 2.5, "max($d, 1s)": 3 * time.Second, "clamp($n, 0, 5)": 5, "clamp(-1, 0.5, 5)": 0.5, "abs(-$x)": 2.5, "abs(-2s)": 2 * time.Second,
	"floor(-$x)": -3, "ceil($x)": 3, "round($x)": 3, "round($n)": 7,
	"distance($v, [0, 0])": 5.0, "distance($foe)": 30.0, "distance($foe, [40, 2])": 2.0, "distance($gone)": math.MaxFloat64, "distance(nobody, self)": math.MaxFloat64,
	"$n\n\t+\u00a01": 8,

	"1 / 0": 0.0, "1 % 0": 0, "1.5 % 0": 0.0, "$d / 0": time.Duration(0), "$d / 0s": 0.0, "$v / 0": Vector{},
	"9223372036854775807 + 1": math.MaxInt64, "-9223372036854775807 - 5": math.MinInt64, "4294967296 * -4294967296": math.MinInt64,
	"-(-9223372036854775807 - 1)": math.MaxInt64, "(-9223372036854775807 - 1) % -1": 0, "1e308 * 10": math.MaxFloat64, "round(1e300)": math.MaxInt64,
	"$d * 1e30": time.Duration(math.MaxInt64), "$far > 1e308": true, "$far - $far": 0.0, "$nan + 1": 0.0, "$nan == $nan": false, "round($nan)": 0,
}

func TestResults(t *testing.T) {
	for source, want := range results {
		if got := newAgent().eval(source, nil); !reflect.DeepEqual(got, want) {
			t.Errorf("%s gives %T %[2]v, want %T %[3]v", source, got, want)
		}
	}
}

func TestAResultTakesTheTypeThatIsWanted(t *testing.T) {
	for source, want := range map[string]any{
		"$n": 7.0, "$d": 3.0, "$x": 2500 * time.Millisecond, "2": 2 * time.Second,
		"300": uint8(255), "-1": uint(0), "-300": int8(-128), "5": int32(5), "1e300": float32(math.MaxFloat32),
	} {
		if got := newAgent().eval(source, reflect.TypeOf(want)); got != want {
			t.Errorf("%s gives %T %[2]v, want %T %[3]v", source, got, want)
		}
	}
	for want, message := range map[any]string{0: "put it in round()", false: "compare it with something", mood(0): "give both one type"} {
		if got := fmt.Sprint(newAgent().eval("$x", reflect.TypeOf(want))); !strings.Contains(got, message) {
			t.Errorf("a float for a %T: %s", want, got)
		}
	}
}

var faults = []struct {
	source  string
	column  int
	message string
}{
	{"", 1, "it ends where a value should be"},
	{"$n +", 5, "it ends where a value should be"},
	{"($n", 4, `it ends where ")" should be`},
	{"$n 3", 4, `found "3" where an operator is expected`},
	{"$on and or $on", 9, `found "or" where a value is expected`},
	{"$on && $on", 5, "write and"},
	{"!$on", 1, "write not"},
	{"$n = 3", 4, "write == to compare"},
	{"if $on then 1 else 2", 1, "condition ? this : that"},
	{"$x > 0,5", 7, "0,5 has a decimal comma"},
	{"1 < $n < 9", 8, "a < b and b < c"},
	{"$s == 'a", 7, "close the text"},
	{"$s == “a”", 7, "straight quote"},
	{"'é' == $s and $foo", 15, "did you mean $foe?"},
	{"$max-hp > 1", 1, "write ${max-hp}"},
	{"$elephant", 1, "declare it under blackboard"},
	{"n > 1", 1, "write $n"},
	{"True", 1, "did you mean true?"},
	{"$s == angry", 7, "put text in quotes"},
	{"random < 1", 1, "write random(...)"},
	{"3 + 2sec", 5, "not a number or a duration"},
	{"1e999", 1, "too large"},
	{"lenght($ns)", 1, `did you mean "length"?`},
	{"min(1)", 1, "min takes two or more numbers, or two or more durations, but is given (int)"},
	{"clamp(1, 2s, 3)", 1, "is given (int, duration, int)"},
	{"distance(1, 2)", 1, "each a vec2 or an entity"},
	{"$on and $n", 9, "$n is an int, but true or false is needed here; compare it"},
	{"not ($foe)", 5, "!= nobody"},
	{"$d > 2", 4, "give the number a unit"},
	{"$s + 'a'", 4, "+ cannot take a string and a string"},
	{"$mood == 2", 7, "a type of the game's"},
	{"$ns == $ns", 5, "== cannot take a list of int"},
	{"$foe < $foe", 6, "< cannot take an "},
	{"-$on", 1, "- cannot take a bool"},
	{"$on ? 1 : 'a'", 11, "give both one type"},
	{"$ns[$x]", 5, "put it in round()"},
	{"$n.x", 1, "a vec2 is needed"},
	{"$v.z", 4, "x or y"},
	{"[1, 2, 3]", 1, "a vec2 is two numbers"},
	{"$s in $ns", 4, "in cannot look for a string in a list of int"},
	{"$n in [1, 'a']", 11, "what is looked for is an int"},
	{strings.Repeat("1+", MaxLength/2) + "1", 1, "longer than 2000 bytes"},
	{strings.Repeat("(", MaxDepth+1) + "1", MaxDepth + 2, "more than 50 deep"},
	{strings.Repeat("-", MaxDepth+1) + "1", MaxDepth + 2, "more than 50 deep"},
}

func TestAFaultHasItsColumnAndRemedy(t *testing.T) {
	for _, c := range faults {
		if err, _ := newAgent().eval(c.source, nil).(*Error); err == nil || err.Column != c.column || !strings.Contains(err.Message, c.message) {
			t.Errorf("%.40s: got %v, want column %d and %q", c.source, err, c.column, c.message)
		}
	}
}

func TestTheLimitsThemselvesAreAllowed(t *testing.T) {
	for source, want := range map[string]int{
		strings.Repeat("1+", MaxLength/2-1) + "10":                          MaxLength/2 + 9,
		strings.Repeat("(", MaxDepth) + "1" + strings.Repeat(")", MaxDepth): 1,
	} {
		if got := newAgent().eval(source, nil); got != want {
			t.Errorf("%.40s gives %v", source, got)
		}
	}
}

func TestRandomCoversItsRange(t *testing.T) {
	a, rolls, sum := newAgent(), map[any]int{}, 0.0
	for range 600 {
		rolls[a.eval("random(3, 1)", nil)]++
		x, d := a.eval("random() + random(2, 4.0)", nil).(float64), a.eval("random(1s, 2s)", nil).(time.Duration)
		if sum += x; x < 2 || x >= 5 || d < time.Second || d > 2*time.Second {
			t.Fatal("out of range:", x, d)
		}
	}
	if len(rolls) != 3 || min(rolls[1], rolls[2], rolls[3]) < 160 || math.Abs(sum/600-3.5) > 0.1 {
		t.Errorf("rolls %v, and a mean of %v", rolls, sum/600)
	}
	if _, ok := a.eval("random(-9223372036854775807 - 1, 9223372036854775807)", nil).(int); !ok {
		t.Error("the widest range gives no int")
	}
}

func TestRunningAllocatesNothing(t *testing.T) {
	a, result := newAgent(), new(Result)
	for source := range results {
		p := Compile(source, nil, a.keys, types)
		if n := testing.AllocsPerRun(3, func() { p.Run(a, result) }); n != 0 {
			t.Errorf("%s allocates %v times", source, n)
		}
	}
}

func TestValuesNamesEachKeyAndDistanceOnce(t *testing.T) {
	a := newAgent()
	p := Compile("$n > $n and distance($foe) < $v.x and distance([random(), 0]) > length($ns) and $s == '' and $d > 1s", nil, a.keys, types)
	want := `$n = 7, $foe = entity 4, distance($foe) = 30, $v = [3, 4], $ns = a list of 2, $s = "héllo", $d = 3s`
	if got := p.Values(a); got != want || a.random.Uint64() != newAgent().random.Uint64() {
		t.Errorf("got %s, or it drew a number", got)
	}
}

func TestRenameKeyChangesOnlyThatKey(t *testing.T) {
	const source = "$hp+ $hpMax>${hp} and '$hp' != ("
	if got := RenameKey(source, "hp", "hit points"); got != "${hit points}+ $hpMax>${hit points} and '$hp' != (" {
		t.Error(got)
	}
	if got := KeyNames(source); !slices.Equal(got, []string{"hp", "hpMax", "hp"}) {
		t.Error(got)
	}
}

func FuzzCompile(f *testing.F) {
	for source := range results {
		f.Add(source)
	}
	for _, c := range faults {
		f.Add(c.source)
	}
	a := newAgent()
	f.Fuzz(func(t *testing.T, source string) {
		IsCalculation(source)
		p := Compile(source, nil, a.keys, types)
		if err := p.Err(); err != nil {
			if err.Column < 1 || err.Column > utf8.RuneCountInString(source)+1 {
				t.Fatal("the column is outside the text:", err)
			}
			return
		}
		p.Run(a, new(Result))
		p.Values(a)
		if renamed := RenameKey(source, "unset", "n"); Compile(renamed, nil, a.keys, types).Type() != p.Type() {
			t.Fatalf("renaming a key gave %q, of another type", renamed)
		}
	})
}
