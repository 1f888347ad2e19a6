// Package shapes knows which keys Harness's models have in the JSON body of each route.
//
// Each .txt file names its sources, and has names of its own for shapes. An indented line continues the one above.
//
//	PUT /things/{} Thing         a route as it is registered, without the names of its wildcards, and the shape of its body
//	Thing name tags owner:User   the keys of a shape; owner is a User, or a list of them
//	Thing type=Disk spec:Disk    more keys, for a Thing whose type, without its spaces, is Disk
//	Users *:User                 a map with any keys
//
// A key that names no shape is open: whatever it holds is kept. So is the body of a route that is not listed.
package shapes

import (
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
)

//go:embed *.txt
var files embed.FS

// Shape is the keys that an object may have.
type Shape struct {
	keys  map[string]*Shape // nil for an open key
	cases []unionCase
}

type unionCase struct {
	tag, value string
	keys       map[string]*Shape
}

var wildcard = regexp.MustCompile(`\{[\w.]+\}`)

// Of returns the shape of the body for a route's pattern, or nil.
func Of(pattern string) *Shape { return routes()[wildcard.ReplaceAllString(pattern, "{}")] }

// Routes returns the routes that have a shape, in order.
func Routes() []string { return slices.Sorted(maps.Keys(routes())) }

// Prune deletes from a decoded JSON value the keys that neither the shape nor spared has, and returns their dotted paths in order.
func (s *Shape) Prune(value any, spared map[string]bool) (dropped []string) {
	if s == nil {
		return nil
	}
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			dropped = append(dropped, s.Prune(item, spared)...)
		}
	case map[string]any:
		for key, item := range value {
			inner, known := s.find(key, value)
			if !known && !spared[key] {
				delete(value, key)
				dropped = append(dropped, key)
			}
			for _, path := range inner.Prune(item, spared) {
				dropped = append(dropped, key+"."+path)
			}
		}
	}
	slices.Sort(dropped)
	return slices.Compact(dropped)
}

func (s *Shape) find(key string, object map[string]any) (inner *Shape, known bool) {
	for _, c := range s.cases {
		tag, _ := object[c.tag].(string)
		if inner, known = c.keys[key]; known && strings.ReplaceAll(tag, " ", "") == c.value {
			return inner, true
		}
	}
	if inner, known = s.keys[key]; !known {
		inner, known = s.keys["*"]
	}
	return inner, known
}

var routes = sync.OnceValue(func() map[string]*Shape {
	all := map[string]*Shape{}
	names, _ := fs.Glob(files, "*.txt")
	for _, name := range names {
		text, _ := files.ReadFile(name) // it is embedded
		maps.Copy(all, parse(string(text)))
	}
	return all
})

// parse returns the routes of one file. It panics on a shape that is named and not defined.
func parse(text string) map[string]*Shape {
	bodies, shapes := map[string]*Shape{}, map[string]*Shape{}
	named := func(name string) *Shape {
		if name != "" && shapes[name] == nil {
			shapes[name] = &Shape{}
		}
		return shapes[name]
	}
	keysOf := func(words []string) map[string]*Shape {
		keys := map[string]*Shape{}
		for _, word := range words {
			key, shape, _ := strings.Cut(word, ":")
			keys[key] = named(shape)
		}
		return keys
	}
	for line := range strings.Lines(strings.ReplaceAll(text, "\n  ", " ")) {
		switch words := strings.Fields(line); {
		case len(words) == 0 || words[0] == "#":
		case strings.HasPrefix(words[1], "/"):
			bodies[words[0]+" "+words[1]] = named(words[2])
		case strings.Contains(words[1], "="):
			tag, value, _ := strings.Cut(words[1], "=")
			union := named(words[0])
			union.cases = append(union.cases, unionCase{tag, value, keysOf(words[2:])})
		default:
			named(words[0]).keys = keysOf(words[1:])
		}
	}
	for name, shape := range shapes {
		if shape.keys == nil {
			panic(fmt.Sprintf("the shape %s is not defined", name))
		}
	}
	return bodies
}
