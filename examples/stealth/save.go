package main

import (
	"encoding/json"
	"fmt"
	"log"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ebimiso/ebimiso/ai"
)

// saveFile holds the game's own state beside the agents'.
type saveFile struct {
	Score  score
	Places []ai.Vec2
	Brains json.RawMessage
}

// cast lists the entities. Their places in it, from 1, are their lasting ids.
func (h *heist) cast() []donburi.Entity {
	return append([]donburi.Entity{h.thief, h.pot}, h.guards...)
}

func (h *heist) save() ([]byte, error) {
	cast := h.cast()
	brains, err := h.brains.Save(func(e donburi.Entity) uint64 { return uint64(slices.Index(cast, e) + 1) })
	if err != nil {
		return nil, err
	}
	file := saveFile{Score: h.score, Brains: brains}
	for _, e := range cast {
		file.Places = append(file.Places, h.at(e))
	}
	return json.Marshal(file)
}

func (h *heist) load(data []byte) error {
	var file saveFile
	if err := json.Unmarshal(data, &file); err != nil {
		return err
	}
	cast := h.cast()
	if len(file.Places) != len(cast) {
		return fmt.Errorf("the save has %d entities, and this level has %d", len(file.Places), len(cast))
	}
	restarts, err := h.brains.Load(file.Brains, func(id uint64) (donburi.Entity, bool) {
		if id < 1 || id > uint64(len(cast)) {
			return donburi.Null, false
		}
		return cast[id-1], true
	})
	if err != nil {
		return err
	}
	for _, restart := range restarts { // what an edit since the save has outdated
		log.Print(restart)
	}
	h.score = file.Score
	for i, e := range cast {
		h.put(e, file.Places[i])
	}
	return nil
}
