package utility

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestLogisticAgreesWithExp(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 100_000 {
		x, rate := random.Float64(), random.NormFloat64()*math.Pow(10, float64(random.IntN(6)-2))
		got, want := logistic(x, rate, 0.5), 1/(1+math.Exp(-rate*(x-0.5)))
		if !(math.Abs(got-want) <= want*1e-15+1e-300) {
			t.Fatalf("at %v with rate %v it is %v; want %v", x, rate, got, want)
		}
	}
	if got := logistic(0.3, 9, 0.3); got != 0.5 {
		t.Errorf("at the midpoint it is %v", got)
	}
}

func TestClamp(t *testing.T) {
	for _, test := range [][2]float64{
		{-1, 0}, {math.Copysign(0, -1), 0}, {5e-324, 5e-324}, {0.5, 0.5}, {1, 1}, {1.5, 1},
		{math.Inf(1), 1}, {math.Inf(-1), 0}, {math.NaN(), 0}, {-math.NaN(), 0},
	} {
		if got := clamp(test[0]); math.Float64bits(got) != math.Float64bits(test[1]) {
			t.Errorf("%v gives %v", test[0], got)
		}
	}
}
