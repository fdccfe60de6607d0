package eval

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/ebimiso/ebimiso/ai/learn/onnx/internal/model"
)

// operator compiles a node, and returns its first result.
type operator func(o *call) value

var operators = map[string]operator{
	"Gemm": gemm, "MatMul": func(o *call) value { return o.matMul(o.arg(0), o.arg(1)) },

	"Relu": mapping(relu), "Tanh": mapping(tanh), "Sigmoid": unary(sigmoid), "Softplus": unary(softplus),
	"LeakyRelu": leakyRelu, "Elu": elu, "Selu": selu, "Celu": celu, "Gelu": gelu, "HardSigmoid": hardSigmoid, "Clip": clip,
	"Softsign":  unary(func(x float64) float64 { return x / (1 + math.Abs(x)) }),
	"Mish":      unary(func(x float64) float64 { return x * math.Tanh(softplus(x)) }),
	"HardSwish": unary(func(x float64) float64 { return x * max(0, min(x/6+0.5, 1)) }),
	"PRelu":     binary(func(x, slope float32) float32 { return max(x, 0) + slope*min(x, 0) }),

	"Abs": unary(math.Abs), "Exp": unary(math.Exp), "Log": unary(math.Log), "Sqrt": unary(math.Sqrt), "Erf": unary(math.Erf),
	"Sin": unary(math.Sin), "Cos": unary(math.Cos), "Floor": unary(math.Floor), "Ceil": unary(math.Ceil), "Round": unary(math.RoundToEven),
	"Neg":        unary(func(x float64) float64 { return -x }),
	"Reciprocal": unary(func(x float64) float64 { return 1 / x }),
	"Sign":       unary(func(x float64) float64 { return float64(truth(x > 0) - truth(x < 0)) }),
	"Not":        unary(func(x float64) float64 { return 1 - x }),

	"Add": folding((*compiler).add), "Sum": folding((*compiler).add), "Mul": folding((*compiler).multiply), "Sub": binary(minus), "Div": divide,
	"Pow": binary(func(x, y float32) float32 { return float32(math.Pow(float64(x), float64(y))) }),
	"Min": binary(lesser), "Max": binary(greater), "And": binary(lesser), "Or": binary(greater), "Where": where,
	"Equal":          comparison(func(x, y float32) bool { return x == y }),
	"Less":           comparison(func(x, y float32) bool { return x < y }),
	"Greater":        comparison(func(x, y float32) bool { return x > y }),
	"LessOrEqual":    comparison(func(x, y float32) bool { return x <= y }),
	"GreaterOrEqual": comparison(func(x, y float32) bool { return x >= y }),

	"ReduceSum": reduction(sum), "ReduceMean": reduction(mean), "ReduceMax": reduction(slices.Max), "ReduceMin": reduction(slices.Min),
	"ReduceL2": reduction(length), "ReduceLogSumExp": reduction(logSumExp), "ArgMax": position(slices.Max), "ArgMin": position(slices.Min),
	"Softmax": softmax, "LogSoftmax": logSoftmax, "LayerNormalization": layerNormalization, "BatchNormalization": batchNormalization,

	"Identity": identity, "Dropout": dropout, "Cast": cast, "CastLike": castLike,
	"Constant": constantNode, "ConstantOfShape": constantOfShape, "Shape": shapeNode, "Range": rangeNode, "OneHot": oneHot,
	"Reshape": reshapeNode, "Flatten": flatten, "Squeeze": squeeze, "Unsqueeze": unsqueeze, "Transpose": transposeNode,
	"Expand": expandNode, "Tile": tile, "Concat": concatNode, "Split": split, "Slice": sliceNode, "Gather": gather, "GatherElements": gatherElements,
}

// checkOperators names every operator that is not supported.
func checkOperators(nodes []*model.Node) error {
	var unknown []string
	remedy := "use only linear layers, activations and normalisation"
	for _, n := range nodes {
		switch name := n.Operator; {
		case operators[name] != nil:
			continue
		case strings.HasPrefix(name, "Random") || name == "Multinomial" || name == "Bernoulli":
			remedy = "it draws random numbers, so export it with deterministic=True"
		case name == "LSTM" || name == "GRU" || name == "RNN":
			remedy = "a policy keeps no hidden state, so train a feed-forward network"
		}
		unknown = append(unknown, strconv.Quote(n.Operator))
	}
	slices.Sort(unknown)
	switch unknown = slices.Compact(unknown); len(unknown) {
	case 0:
		return nil
	case 1:
		return fmt.Errorf("the operator %s is not supported; %s", unknown[0], remedy)
	}
	return fmt.Errorf("the operators %s are not supported; %s", listFirst(unknown), remedy)
}
