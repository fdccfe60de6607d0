package cli_test

import (
	"os"
	"strings"
	"testing"
)

func TestAPolicyIsCheckedAndRunWithItsNetwork(t *testing.T) {
	network, err := os.ReadFile("../../../../ai/learn/onnx/testdata/networks/dqn.script.onnx")
	if err != nil {
		t.Fatal(err)
	}
	inFolderWith(t, map[string]string{
		"a.onnx":      string(network),
		"good.yaml":   "root: {policy: a.onnx, inputs: [Near, 0, 0, 0, 0], choose: [Strike, Strike, Strike]}",
		"good.aitest": "cases: {strikes: [{ticks: 2, expect: {running: Strike}}]}",
		"bad.yaml":    "root: {policy: a.onnx, inputs: [Near], choose: [Strike, Block]}",
	})
	if out := ebimiso(t, "run", "good.yaml").succeeded(); !strings.Contains(out, "Strike") {
		t.Errorf("the run printed %s", out)
	}
	ebimiso(t, "test", ".").succeeded()
	if bad := ebimiso(t, "check", "bad.yaml"); bad.status == 0 || !strings.Contains(bad.stderr, "a.onnx takes 5 inputs") {
		t.Errorf("the check gave %+v", bad)
	}
}
