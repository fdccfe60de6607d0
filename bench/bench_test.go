package bench

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
)

func named(name string) Workload {
	return Workloads[slices.IndexFunc(Workloads, func(w Workload) bool { return w.Name == name })]
}

func benchmark(b *testing.B, name string) { benchmarkAt(b, named(name), Sizes) }

func benchmarkAlone(b *testing.B, w Workload) { benchmarkAt(b, w, []int{1}) }

func benchmarkAt(b *testing.B, w Workload, sizes []int) {
	for _, impl := range w.Impls {
		for _, agents := range sizes {
			b.Run(fmt.Sprintf("impl=%s/agents=%d", impl.Name, agents), func(b *testing.B) {
				b.ReportAllocs()
				run, took := Start(impl, agents), time.Duration(0)
				if w.Name == "Request" {
					run.Advance(warmUp) // the last of 100,000 takes longer to get its first meal, and the storage for it
				}
				for b.Loop() {
					took += run.Advance(1)
				}
				b.ReportMetric(float64(took)/float64(b.N), "ns/op")
				b.ReportMetric(float64(took)/float64(b.N)/float64(agents), "ns/agent")
			})
		}
	}
}

func BenchmarkMixed(b *testing.B)     { benchmark(b, "Mixed") }
func BenchmarkGuard(b *testing.B)     { benchmark(b, "Guard") }
func BenchmarkMachine(b *testing.B)   { benchmark(b, "Machine") }
func BenchmarkUtility(b *testing.B)   { benchmark(b, "Utility") }
func BenchmarkCondition(b *testing.B) { benchmark(b, "Condition") }
func BenchmarkAsleep(b *testing.B)    { benchmark(b, "Asleep") }
func BenchmarkSpawn(b *testing.B)     { benchmark(b, "Spawn") }
func BenchmarkRequest(b *testing.B)   { benchmark(b, "Request") }
func BenchmarkSnapshot(b *testing.B)  { benchmark(b, "Snapshot") }

func TestImplementationsReachOneChecksum(t *testing.T) {
	const guardChecksum = 243599407
	for _, w := range Workloads {
		want, agents := uint32(guardChecksum), 10_000
		switch w.Name {
		case "Guard", "Snapshot":
		case "Asleep":
			want = 0
		case "Request":
			agents = 1000
			fallthrough
		default:
			if want = Start(w.Impls[0], agents).Checksum(); want == 0 {
				t.Errorf("%s did nothing", w.Name)
			}
		}
		for _, impl := range w.Impls {
			if got := Start(impl, agents).Checksum(); got != want {
				t.Errorf("%s by %s reaches %d, and not %d", w.Name, impl.Name, got, want)
			}
		}
	}
}

func TestASteadyTickAllocatesNothing(t *testing.T) {
	for _, w := range Workloads {
		for _, impl := range w.Impls {
			// Spawning is no steady tick: donburi and the system allocate for each entity.
			if !strings.HasPrefix(impl.Name, "ebimiso") || w.Name == "Spawn" {
				continue
			}
			run := Start(impl, 1000)
			if allocations := testing.AllocsPerRun(50, func() { run.Advance(1) }); allocations != 0 {
				t.Errorf("%s by %s allocates %v times a tick", w.Name, impl.Name, allocations)
			}
		}
	}
}

func TestAGuardAgentIsSmall(t *testing.T) {
	if bytes := BytesPerAgent(); bytes <= 0 || bytes > 256 {
		t.Errorf("an agent takes %.0f bytes, and may take 256", bytes)
	}
}
