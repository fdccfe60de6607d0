package world

import (
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/ebimiso/ebimiso/ai"
)

// transforms is the module for positions that are kept in donburi's
// features/transform. That package follows a removed parent unchecked: it
// panics, or takes another entity for it.
type transforms struct{}

func (transforms) Name() string { return "transforms" }

// Removed leaves an entity's children where they are, with no parent to follow.
// They keep donburi's own record of it, so its HierarchySystem still removes them.
func (transforms) Removed(w *World, e ai.Entity) {
	parent, _ := w.Entry(e)
	children, _ := transform.GetChildren(parent)
	for _, child := range children {
		// The list may hold the entry of a child that is gone, and is another entity's by now.
		if child.Valid() && child.HasComponent(transform.Transform) && parentOf(child) == parent {
			inWorld := worldTransform(child, w.ECS().Len())
			transform.Reset(child)
			own := transform.GetTransform(child)
			own.LocalPosition, own.LocalRotation, own.LocalScale = inWorld.LocalPosition, inWorld.LocalRotation, inWorld.LocalScale
		}
	}
}

// parentOf returns the entity that a transform is measured from, or nil if that is gone or has no transform.
func parentOf(entry *donburi.Entry) *donburi.Entry {
	if parent, ok := transform.GetParent(entry); ok && parent.HasComponent(transform.Transform) {
		return parent
	}
	return nil
}

// worldTransform adds up a transform and those above it, as donburi does. levels ends a circle of parents.
func worldTransform(entry *donburi.Entry, levels int) transform.TransformData {
	own := *transform.GetTransform(entry)
	if parent := parentOf(entry); parent != nil && levels > 0 {
		above := worldTransform(parent, levels-1)
		own.LocalPosition, own.LocalScale = above.LocalPosition.Add(own.LocalPosition), above.LocalScale.Mul(own.LocalScale)
		own.LocalRotation += above.LocalRotation
	}
	return own
}

// isRoot reports, with no lookup, whether a transform has no parent.
func isRoot(t *transform.TransformData) bool {
	return *t == transform.TransformData{LocalPosition: t.LocalPosition, LocalRotation: t.LocalRotation, LocalScale: t.LocalScale}
}

func transformPosition(entry *donburi.Entry) (ai.Vec2, bool) {
	if !entry.HasComponent(transform.Transform) {
		return ai.Vec2{}, false
	}
	if own := transform.GetTransform(entry); isRoot(own) {
		return ai.Vec2(own.LocalPosition), true
	}
	return ai.Vec2(worldTransform(entry, entry.World.Len()).LocalPosition), true
}

func setTransformPosition(entry *donburi.Entry, at ai.Vec2) {
	if !entry.HasComponent(transform.Transform) {
		return
	}
	own := transform.GetTransform(entry)
	if !isRoot(own) && parentOf(entry) != nil {
		at = at.Sub(ai.Vec2(worldTransform(parentOf(entry), entry.World.Len()).LocalPosition))
	}
	own.LocalPosition.X, own.LocalPosition.Y = at.X, at.Y
}
