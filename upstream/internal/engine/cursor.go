package engine

import (
	"slices"
	"strings"

	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

// here is the wire path of the enclosing object itself.
const here = "."

// cursor is a place in a document. Objects on the way to it are made only when something is put there.
type cursor struct {
	root      Doc
	path      []string
	snakeCase bool
}

// within starts at an item of an array.
func (c cursor) within(item Doc) cursor { return cursor{root: item, snakeCase: c.snakeCase} }

func (c cursor) to(wire string) cursor {
	relative := strings.TrimLeft(wire, "^")
	c.path = slices.Clip(c.path[:len(c.path)-(len(wire)-len(relative))])
	if relative != here && relative != "" {
		c.path = append(c.path, strings.Split(relative, ".")...)
	}
	return c
}

func (c cursor) get() any { return tree.At(c.root, strings.Join(c.path, ".")) }

func (c cursor) put(value any) { tree.Put(c.root, strings.Join(c.path, "."), value) }

// open makes sure that there is an object here.
func (c cursor) open() {
	if c.get() == nil {
		c.put(Doc{})
	}
}

// wiresOf returns the paths at which a field is sent.
func (c cursor) wiresOf(f *Field) []string {
	if f.wires != nil {
		return f.wires
	}
	if c.snakeCase {
		return []string{f.Name}
	}
	words := strings.Split(f.Name, "_")
	for i, word := range words[1:] {
		words[i+1] = strings.ToUpper(word[:1]) + word[1:]
	}
	return []string{strings.Join(words, "")}
}

// source returns the place of a field in a reply: the first of its paths that has a value.
func (c cursor) source(f *Field) cursor {
	wires := f.readFrom
	if wires == nil {
		wires = c.wiresOf(f)
	}
	for _, wire := range wires[:len(wires)-1] {
		if place := c.to(wire); !tree.IsZero(place.get()) {
			return place
		}
	}
	return c.to(wires[len(wires)-1])
}
