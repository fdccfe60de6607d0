package ai

import (
	"log/slog"
	"math/rand/v2"
	"time"

	"github.com/ebimiso/ebimiso/internal/halt"
	"github.com/ebimiso/ebimiso/internal/raw"
)

// Context gives a leaf or a hook access to its agent. It is valid only during the call
// that it was passed to.
type Context struct {
	agent      *Instance
	frame      *frame
	block      raw.Block // the frame's
	at         int32     // the node whose code is running
	halted     bool      // the agent was detached underneath this context
	restless   bool      // this tick did something, or asked something that may change unannounced
	program    programKind
	final      bool // the frame is stopping for good
	timesNodes bool // in this tick, on the stopwatch
	delta      time.Duration
	patience   time.Duration // until the first timer that this tick asked runs out
	events     []Event
	source     *source // of data, until any code runs that may change the world
	data       raw.Pointer

	// Of the update that this context is running. Here, the loops over agents need no other pointer.
	pass pass

	intensity float64 // see Intensity
	enclosing []*node // the nodes whose subgraphs are being updated
	scratch   []any
	worker    *worker    // nil on the caller's goroutine
	targets   []Entity   // a spare list for Lister.Each
	cause     string     // of interruptions from outside the graph
	stopwatch *stopwatch // nil unless it is profiling
	rt        *Runtime
	rand      *rand.Rand
	_         [128]byte // keeps the next worker's writes off these cache lines
}

func newContext(rt *Runtime) *Context {
	c := &Context{rt: rt}
	c.rand = rand.New(agentStream{c})
	return c
}

// Agent returns the agent. If you swap, pause or otherwise control the agent from here,
// that takes effect after the current tick, or after the operation that called the hook.
func (c *Context) Agent() *Instance { return c.agent }

// Entity returns the agent's entity.
func (c *Context) Entity() Entity { return c.agent.entity }

// OnWorker reports whether other agents may be ticking at this moment.
func (c *Context) OnWorker() bool { return c.worker != nil }

// Game returns [Options.Game].
func (c *Context) Game() any { return c.rt.options.Game }

// Service returns the first of [Options.Services] that is a T.
func Service[T any](c *Context) (service T, ok bool) {
	for _, candidate := range c.rt.options.Services {
		if service, ok = candidate.(T); ok {
			break
		}
	}
	return service, ok
}

// Now returns the agent's clock; see [Instance.Now].
func (c *Context) Now() time.Duration { return c.agent.now }

// Delta returns the time on the agent's clock since its previous tick. It is
// zero in hooks that run outside a tick.
func (c *Context) Delta() time.Duration { return c.delta }

// Rand returns the agent's own random stream.
func (c *Context) Rand() *rand.Rand { return c.rand }

// Scratch returns a T for temporary storage, such as a slice to reuse. No other agent
// uses the T at the same time, but all the nodes of this agent share it, so do not rely
// on its earlier contents.
func Scratch[T any](c *Context) *T {
	for _, kept := range c.scratch {
		if p, ok := kept.(*T); ok {
			return p
		}
	}
	p := new(T)
	c.scratch = append(c.scratch, p)
	return p
}

// Log returns the runtime's logger, with the entity and the node's path attached.
func (c *Context) Log() *slog.Logger {
	return c.rt.logger().With("entity", c.agent.label(), "node", Element{c.node()}.Path())
}

// Warn logs a message once for this node, however many agents and ticks repeat it.
func (c *Context) Warn(message string) {
	if c.firstWarning(message) {
		c.Log().Warn(message)
	}
}

type warning struct {
	node    *node
	message string
}

// maxWarnings bounds the memory of warnings, which would otherwise keep every
// reloaded graph alive.
const maxWarnings = 1024

func (c *Context) firstWarning(message string) bool {
	return c.rt.firstWarning(warning{c.node(), message})
}

func (rt *Runtime) firstWarning(w warning) bool {
	rt.warnLock.Lock()
	defer rt.warnLock.Unlock()
	if rt.warned[w] {
		return false
	}
	if rt.warned == nil || len(rt.warned) >= maxWarnings {
		rt.warned = map[warning]bool{}
	}
	rt.warned[w] = true
	return true
}

func (c *Context) node() *node { return c.frame.graph.nodes[c.at] }

// position is where a context was before it entered another frame.
type position struct {
	frame *frame
	at    int32
	depth int32 // of Context.enclosing
}

// goInside enters the frame of the graph that runs inside n.
func (c *Context) goInside(n *node, inner *frame) position {
	was := c.switchTo(inner)
	c.enclosing = append(c.enclosing, n)
	return was
}

func (c *Context) switchTo(f *frame) position {
	was := position{c.frame, c.at, int32(len(c.enclosing))}
	c.switchBack(position{frame: f, depth: was.depth})
	if c.program == watchedProgram && f.graph != nil {
		f.graph.traceOnce.Do(func() { f.graph.lower(watchedProgram) })
	}
	return was
}

func (c *Context) switchBack(to position) {
	c.frame, c.block, c.at, c.source = to.frame, to.frame.block, to.at, nil
	c.enclosing = c.enclosing[:to.depth]
}

// AbandonIfDetached ends the current call, and does not return, if the agent has been
// removed since the call began. The agent's nodes have already been stopped in that case.
//
// It is for authors of node kinds: call it after calling one of the game's functions,
// before you read the entity again. [Child], [Condition], [Gauge] and [Lister] call it
// automatically.
func (c *Context) AbandonIfDetached() { c.afterUserCode() }

func (c *Context) checkHalted() {
	if c.halted {
		panic(halt.Signal{})
	}
}

// afterUserCode follows any call that may have changed the world.
func (c *Context) afterUserCode() {
	c.source = nil
	c.checkHalted()
}

// agentStream is SplitMix64 over one word of the context's agent, so that a
// stream costs 8 bytes and is saved with the agent.
type agentStream struct{ c *Context }

func (s agentStream) Uint64() uint64 {
	s.c.restless = true
	s.c.agent.random += goldenGamma
	return mix(s.c.agent.random)
}

const goldenGamma = 0x9e3779b97f4a7c15

func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
