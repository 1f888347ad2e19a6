package engine

import "slices"

// ignoredPaths are the inputs whose changes a program ignores, from some level down. A step is an attribute's name,
// an item's index, a map's key, or "*" for any.
type ignoredPaths [][]string

// within returns what is ignored inside one step.
func (paths ignoredPaths) within(step string) (inner ignoredPaths) {
	for _, path := range paths {
		if len(path) == 0 {
			inner = append(inner, path)
		} else if path[0] == step || path[0] == "*" {
			inner = append(inner, path[1:])
		}
	}
	return inner
}

// all reports whether the whole value is ignored.
func (paths ignoredPaths) all() bool {
	return slices.ContainsFunc(paths, func(path []string) bool {
		return !slices.ContainsFunc(path, func(step string) bool { return step != "*" })
	})
}
