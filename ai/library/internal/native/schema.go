package native

import (
	"maps"
	"reflect"
	"slices"

	"github.com/ebimiso/ebimiso/internal/params"
)

// schema is a JSON Schema of draft 7, which editors support best. Strict validators
// refuse other keywords, and warn of a list of types other than one and null.
type schema map[string]any

var (
	nullSchema = schema{"type": "null"}
	textSchema = anyOf(schema{"type": "string"}, schema{"type": "number"}, schema{"type": "boolean"})
	keySchema  = schema{"type": "string", "pattern": `^\$[^$]`, "title": "A key, as in $target"}
)

func refTo(name string) schema       { return schema{"$ref": "#/definitions/" + name} }
func anyOf(choices ...schema) schema { return schema{"anyOf": choices} }
func having(keys ...string) schema   { return schema{"type": "object", "required": keys} }

func mappingOf(properties schema) schema {
	return schema{"type": "object", "properties": properties, "additionalProperties": false}
}

// described adds a description, which draft 7 would ignore beside a reference.
func described(s schema, description string) schema {
	if s = maps.Clone(s); s["$ref"] != nil {
		s = schema{"allOf": []schema{s}}
	}
	if description != "" {
		s["description"] = description
	}
	return s
}

// schemaWriter mirrors the decoder, for the plain spelling of each value.
type schemaWriter struct {
	*Catalog
	definitions   schema
	sharedNames   map[string]string // by the definition's text
	within        []reflect.Type
	circular      map[reflect.Type]bool
	inDeclaration bool
}

// Schema returns the JSON Schema of a native file, ready for encoding/json.
func (c *Catalog) Schema() any {
	w := &schemaWriter{Catalog: c, definitions: schema{}, sharedNames: map[string]string{}, circular: map[reflect.Type]bool{}}
	for place := range asDeclaration {
		w.definitions[listedRoles[place]] = w.place(place)
	}
	w.definitions["computed"] = anyOf(keySchema, exprSchema)
	w.definitions["blackboard"] = w.blackboard()
	graph := mappingOf(schema{"blackboard": refTo("blackboard"), "root": refTo("node")})
	graph["required"] = []string{"root"}
	top := schema{
		"$schema":    schema{"type": "string"},
		"format":     schema{"type": "integer", "minimum": 1, "maximum": Version, "description": "The version of the format."},
		"id":         described(textSchema, "What other graphs and the game call this one. By default, the file's name."),
		"blackboard": refTo("blackboard"),
		"root":       refTo("node"),
		"graphs":     schema{"type": []string{"object", "null"}, "additionalProperties": graph, "description": "Graphs local to this file, which a use node can run."},
	}
	excludes := schema{}
	w.inDeclaration = true
	for _, name := range slices.Sorted(slices.Values(c.names(asDeclaration, func(*prototype) bool { return true }))) {
		p := c.find(name, "", asDeclaration)[0]
		_, defaults := params.Of(p.part)
		top[name], excludes[name] = described(w.mapping(p.fields, defaults), p.part.Kind().Summary), schema{"not": having("root")}
	}
	file := mappingOf(top)
	maps.Copy(file, schema{"$schema": "http://json-schema.org/draft-07/schema#", "title": "An ebimiso behaviour", "definitions": w.definitions, "dependencies": excludes})
	return file
}

func (w *schemaWriter) blackboard() schema {
	var names []string
	for _, name := range slices.Sorted(maps.Keys(w.types)) {
		names = append(names, name, "list of "+name)
	}
	keyType := schema{"enum": slices.Compact(slices.Sorted(slices.Values(names)))}
	if w.StandIns != nil {
		keyType = anyOf(keyType, schema{"type": "string", "pattern": `\.`})
	}
	key := mappingOf(schema{
		"type":    keyType,
		"default": schema{"description": "Its value until one is set."},
		"shared":  schema{"type": "boolean", "description": "In a used graph, it is the caller's key of this name."},
		"team":    schema{"type": "boolean", "description": "It has one value for the agent's whole team."},
	})
	key["required"] = []string{"type"}
	return schema{"type": []string{"object", "null"}, "description": "The graph's keys, each with its type.",
		"additionalProperties": anyOf(key, keyType)}
}

// place describes all that can stand in a place. A mapping's key picks the one
// form that it is held to: trying each in turn would give a worse message, and
// take time that grows exponentially with depth.
func (w *schemaWriter) place(place role) schema {
	var bare, forms, present []schema
	var misplaced, notBare []string
	kinds := schema{}
	for _, name := range slices.Sorted(maps.Keys(w.parts)) {
		found := slices.DeleteFunc(slices.Clone(w.parts[name]), func(p *prototype) bool { return !place.accepts(p.role) })
		if len(found) == 0 {
			misplaced = append(misplaced, name)
			continue
		}
		summary := found[len(found)-1].part.Kind().Summary
		if slices.ContainsFunc(found, mayBeBare) {
			bare = append(bare, described(schema{"const": name}, summary))
		} else {
			notBare = append(notBare, name)
		}
		var choices []schema
		for _, p := range found {
			choices = append(choices, w.form(p, place))
		}
		form := choices[0]
		if len(choices) > 1 {
			form = anyOf(choices...)
		}
		kinds[name] = described(schema{}, summary)
		forms, present = append(forms, schema{"if": w.isKind(name, place), "then": form}), append(present, having(name))
	}
	if place == asFactor {
		bare = append(bare, schema{"type": "number"}, keySchema)
	}
	unknown := schema{"propertyNames": false, "minProperties": 1}
	if w.StandIns != nil {
		bare = append(bare, schema{"type": "string", "pattern": "^[^$]", "not": schema{"enum": append(notBare, "")}})
		unknown = trustedForm(place, misplaced)
	} else if len(kinds) > 0 {
		unknown["propertyNames"] = schema{"enum": slices.Sorted(maps.Keys(kinds))}
	}
	if unknown["properties"] = kinds; len(present) > 0 { // so editors offer kinds only until there is one
		unknown = schema{"if": anyOf(present...), "else": unknown}
	}
	// patternProperties allows nothing more. It makes editors report a mapping's fault from this choice.
	return anyOf(append(bare, schema{"type": "object", "patternProperties": schema{"^": true}, "allOf": append(forms, unknown)})...)
}

// isKind holds where a key is the mapping's kind, and not another kind's option.
func (w *schemaWriter) isKind(name string, place role) schema {
	owners := w.names(place, func(p *prototype) bool {
		return p.main != nil && p.name != name && slices.Contains(fieldNames(p.fields), name)
	})
	var others []schema
	for _, owner := range slices.Sorted(slices.Values(owners)) {
		others = append(others, having(owner))
	}
	s := having(name)
	if others != nil {
		s["not"] = anyOf(others...)
	}
	return s
}

func mayBeBare(p *prototype) bool {
	_, defaults := params.Of(p.part)
	return !slices.ContainsFunc(p.fields, func(f params.Field) bool { return !f.GoOnly && isRequired(&f, f.In(defaults)) })
}

// trustedForm is any leaf with any arguments.
func trustedForm(place role, misplaced []string) schema {
	keys := func(n int) schema { return schema{"minProperties": n, "maxProperties": n} }
	s := keys(1)
	if asNode.accepts(place) {
		s = schema{"if": having("name"), "then": keys(2), "else": keys(1)}
	}
	s["propertyNames"] = schema{"not": schema{"enum": append(misplaced, "")}}
	return s
}

// form describes a mapping whose kind is p.
func (w *schemaWriter) form(p *prototype, place role) schema {
	_, defaults := params.Of(p.part)
	s := mappingOf(schema{})
	main := schema(nil)
	if p.main == nil {
		main = w.arguments(p, defaults)
	} else if s, main = w.mapping(p.fields, defaults), w.field(p.main, p.main.In(defaults)); !p.main.Required {
		main = schema{"if": nullSchema, "else": main}
	}
	s["type"] = "object"
	properties := s["properties"].(schema)
	if properties[p.name] = described(main, p.part.Kind().Summary); asNode.accepts(place) {
		properties["name"] = described(textSchema, "Names the node in paths, and lets other nodes and the game read its status.")
	}
	return s
}

// arguments describes a leaf's: by name, in order, or the first alone.
func (w *schemaWriter) arguments(p *prototype, defaults reflect.Value) schema {
	byName := w.mapping(p.fields, defaults)
	inOrder, least := []schema{}, 0
	for _, name := range fieldNames(p.fields) {
		inOrder = append(inOrder, byName["properties"].(schema)[name].(schema))
		if f := params.Find(p.fields, name); isRequired(f, f.In(defaults)) {
			least = len(inOrder)
		}
	}
	list, first := schema{"type": "array", "minItems": least, "maxItems": len(inOrder)}, any(false)
	if len(inOrder) > 0 {
		list["items"] = inOrder
	}
	if len(inOrder) > 0 && least <= 1 {
		first = inOrder[0]
	}
	return schema{"if": schema{"type": []string{"object", "null"}}, "then": byName, "else": schema{"if": schema{"type": "array"}, "then": list, "else": first}}
}
