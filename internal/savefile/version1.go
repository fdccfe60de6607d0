package savefile

import (
	"encoding/json"
	"errors"
)

// This file reads version 1, and is frozen: it depends on no type of the
// library, and turns that version's JSON into version 2's. The two differ only
// in the state of a donburi world, which was one value and is now in sections.

const (
	v1Point = "{X:float64,Y:float64}"
	v1Route = "{From:" + v1Point + ",To:" + v1Point + ",Radius:float64,Within:float64}"
)

// v1World lists the fields of that value in order, each with the section that it became.
var v1World = [...]struct{ section, field string }{
	{"entities", "births:[]{Entity:entity,Order:uint64}"},
	{"needs", "needs:[]{entity:entity,value:[]{Name:string,Level:float64,Rate:float64,Requires:[]string,Avoids:[]string}}"},
	{"senses", "senses:[]{entity:entity,value:{facing:" + v1Point + ",memories:[]{Entity:entity,At:" + v1Point + ",Age:int64}}}"},
	{"movement", "intents:[]{entity:entity,value:" + v1Point + "}"},
	{"noises", "noises:[]{At:" + v1Point + ",Radius:float64,Source:entity,Name:string}"},
	{"paths", "searches:[]{Agent:entity,Route:" + v1Route + ",Spent:int,Status:uint8,Path:[]" + v1Point + "}"},
}

func v1WorldLayout() string {
	layout := "{"
	for _, part := range v1World {
		layout += part.field + ","
	}
	return layout[:len(layout)-1] + "}"
}

func upgradeVersion1(state []byte) ([]byte, error) {
	var fields map[string]json.RawMessage
	var world struct {
		Layout string          `json:"layout"`
		Value  json.RawMessage `json:"value"`
	}
	if err := json.Unmarshal(state, &fields); err != nil {
		return nil, err
	}
	if json.Unmarshal(fields["world"], &world) != nil || world.Layout != v1WorldLayout() {
		return state, nil // it has no world, or that of another kind of host
	}
	var values []json.RawMessage
	if json.Unmarshal(world.Value, &values) != nil || len(values) != len(v1World) {
		return nil, errors.New("its world does not match its layout")
	}
	sections := make([]map[string]any, len(v1World))
	for i, part := range v1World {
		sections[i] = map[string]any{"name": part.section, "version": 1, "layout": "{" + part.field + "}", "value": values[i : i+1]}
	}
	delete(fields, "world")
	var err error
	if fields["sections"], err = json.Marshal(sections); err != nil {
		return nil, err
	}
	return json.Marshal(fields)
}
