package upgrade

import (
	"fmt"
	"maps"
	"regexp"
	"strings"

	"github.com/pulumi/pulumi-harness/patches"
)

// The official provider leaves most credentials unmarked.
var credential = regexp.MustCompile(`(^|[._])(password|passphrase|token|secret|(api|private|secret|access)_key)$`)

// beyond returns what theirs has that ours lacks or is stricter about. ours is nil for a new entity.
// The protocol has no flags inside an output, so an output is also secret if its namesake in resource is.
func beyond(ours, theirs, resource patches.Attributes) patches.Attributes {
	patch, marked := patches.Attributes{}, map[string]bool{}
	for path, a := range resource {
		marked[leaf(path)] = marked[leaf(path)] || a.Sensitive
	}
	for _, path := range paths(theirs) {
		a := theirs[path]
		own, declared := ours[path]
		switch {
		case a.Type == unsupported:
		case !declared && (hasPlaceFor(ours, path) || hasPlaceFor(patch, path)):
			a.Sensitive = a.Sensitive || a.Type == "string" && (credential.MatchString(path) || !a.IsInput() && marked[leaf(path)])
			patch[path] = a
		case declared && sameType(own, a) &&
			(own.Required && a.Optional || !own.IsInput() && a.IsInput() || !own.Sensitive && a.Sensitive):
			patch[path] = a
		}
	}
	return patch
}

var anyNumber = regexp.MustCompile(`\bint\b`)

func sameType(a, b patches.Attribute) bool {
	return anyNumber.ReplaceAllString(a.Type, "number") == anyNumber.ReplaceAllString(b.Type, "number")
}

// breaksOf lists what the release takes from programs. A difference counts only if both the previous release and
// this package had it otherwise: upstream's own additions are no removals, and what no program can use breaks none.
func breaksOf(e entity, ours, patch, previous, next patches.Attributes) (breaks []string) {
	offered := patches.Attributes{}
	maps.Copy(offered, patch)
	maps.Copy(offered, ours)
	for path, relaxed := range patch {
		if own, declared := ours[path]; declared && relaxed.Optional {
			own.Required, own.Optional = false, true
			offered[path] = own
		}
	}
	all := maps.Clone(previous)
	maps.Copy(all, next)
	for _, path := range paths(all) {
		if !hasPlaceFor(offered, path) || !hasPlaceFor(previous, path) || !hasPlaceFor(next, path) {
			continue
		}
		_, declared := ours[path]
		if why := change(previous[path], next[path], !declared); why != "" && change(offered[path], next[path], !declared) != "" {
			breaks = append(breaks, fmt.Sprintf("%s: `%s` %s", e, path, why))
		}
	}
	return breaks
}

// change says how an attribute breaks programs, if it does. An absent one has no type.
// Only a patched block follows the release from one item to many, which turns an object into a list in the SDKs.
func change(was, is patches.Attribute, patched bool) string {
	switch {
	case was.Type == "" && is.Required:
		return "is new and required"
	case was.Type == "":
		return ""
	case is.Type == "":
		return "is removed"
	case !sameType(was, is):
		return fmt.Sprintf("is retyped from %s to %s", was.Type, is.Type)
	case is.Required && !was.Required:
		return "is newly required"
	case was.IsInput() && !is.IsInput():
		return "is no longer an input"
	case is.MaxItems > 0 && (was.MaxItems == 0 || is.MaxItems < was.MaxItems):
		return fmt.Sprintf("is newly limited to %d", is.MaxItems)
	case patched && was.MaxItems == 1 && is.MaxItems != 1:
		return "is retyped from one item to a list"
	}
	return ""
}

// outermost lists the attributes of a that are not in b or differ there, without those inside a listed block.
func outermost(a, b patches.Attributes) (listed []string) {
	for _, path := range paths(a) {
		if a[path] != b[path] && (listed == nil || !strings.HasPrefix(path, listed[len(listed)-1]+".")) {
			listed = append(listed, path)
		}
	}
	return listed
}
