package panda

import (
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/ebimiso/ebimiso/internal/document"
)

// task translates a call of the game's leaf or, if the game has none of that
// name and the arguments fit, of a built-in task.
func (t *translator) task(c *Call) *yaml.Node {
	if !t.hasLeaf(c.name) {
		if n := t.builtIn(c); n != nil {
			return n
		}
	}
	name := c.at.Tagged(document.TagLeaf, c.name)
	if len(c.args) == 0 {
		return name
	}
	args := c.args[0].at.List()
	for _, arg := range c.args {
		args.Content = append(args.Content, value(arg))
	}
	call := c.at.Map()
	call.Content = append(call.Content, name, args)
	return call
}

var constants = map[string]string{"Succeed": "succeed", "Fail": "fail", "Running": "idle"}

func (t *translator) builtIn(c *Call) *yaml.Node {
	args, waits := c.args, c.name == "Wait" || c.name == "RealtimeWait"
	numbers := 0
	for _, arg := range args {
		if arg.kind == integer || arg.kind == float {
			numbers++
		}
	}
	switch {
	case len(args) == 0 && constants[c.name] != "":
		return c.at.Tagged(document.TagKind, constants[c.name])
	case c.name == "DebugLog" && len(args) == 1 && args[0].kind == quoted:
		if args[0].text == "" { // a script may log nothing, though a log node may not
			return c.at.Tagged(document.TagKind, "succeed")
		}
		return c.at.Kind("log", value(args[0]))
	case numbers != len(args):
	case c.name == "Wait" && len(args) == 1 && args[0].kind == integer:
		return c.at.Kind("wait_ticks", value(args[0]))
	case waits && len(args) == 1:
		return c.at.Kind("wait", value(args[0]))
	case c.name == "WaitRandom" && len(args) == 2:
		return c.at.Kind("wait", args[0].at.List(value(args[0]), value(args[1])))
	case waits && len(args) == 2 && args[0].kind == integer && args[1].at.Col == args[0].at.Col+len(args[0].text)+1:
		t.doc.Errorf(args[0].at, "%s takes one number, but %s,%s is two; use a point for decimals", c.name, args[0].text, args[1].text)
		return placeholder(c.at)
	}
	return nil
}

func value(t token) *yaml.Node {
	switch {
	case t.kind == quoted, t.kind == word && strings.Contains(t.text, "."):
		return t.at.Quoted(document.Escape(t.text))
	case t.kind == word:
		return t.at.Word(strings.ToLower(t.text))
	}
	return t.at.Word(t.text)
}
