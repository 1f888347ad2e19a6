package upstream

import (
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-harness/upstream/internal/engine"
	"github.com/pulumi/pulumi-harness/upstream/internal/harness"
	"github.com/pulumi/pulumi-harness/upstream/internal/pattern"
)

// These tests hold the texts in each declaration to its fields, since the compiler cannot.

// routesIn collects the texts in an API's value that begin with a method.
func routesIn(value reflect.Value) (routes []string) {
	switch value.Kind() {
	case reflect.Interface, reflect.Pointer:
		return routesIn(value.Elem())
	case reflect.Struct:
		for _, field := range value.Fields() {
			routes = append(routes, routesIn(field)...)
		}
	case reflect.String:
		if startsWithMethod.MatchString(value.String()) {
			return []string{value.String()}
		}
	}
	return routes
}

var startsWithMethod = regexp.MustCompile(`^\s*(GET|POST|PUT|PATCH|DELETE)`)

// Routes that only code names are checked in the same way when they are sent.
func TestRoutesNameOnlyWhatExists(t *testing.T) {
	files, err := filepath.Glob("internal/service/*/*.go")
	require.NoError(t, err)
	known := map[string]bool{}
	for _, file := range files {
		source, err := os.ReadFile(file)
		require.NoError(t, err)
		for _, supplied := range regexp.MustCompile(`With\("(\w+)"`).FindAllSubmatch(source, -1) {
			known[string(supplied[1])] = true
		}
	}
	for _, r := range engine.Registered() {
		if details := r.Declared().At("git_details"); details != nil {
			for path := range details.Children.Paths() {
				known["git."+path] = true
			}
		}
	}
	var count int
	for _, r := range engine.Registered() {
		for _, route := range routesIn(reflect.ValueOf(r.API)) {
			count++
			assert.NoError(t, engine.CheckRoute(route, func(path string) bool { return known[path] || r.Declared().At(path) != nil }), r.Name)
		}
	}
	require.Greater(t, count, 600)
}

func TestPathsNameOnlyWhatExists(t *testing.T) {
	for _, r := range engine.Registered() {
		exist := func(fields engine.Fields, paths ...string) {
			for _, path := range paths {
				path, _, _ = strings.Cut(strings.TrimSuffix(path, "..."), "|")
				assert.True(t, path == "id" || path == "account" || fields.At(path) != nil, "%s has no `%s`", r.Name, path)
			}
		}
		fields := r.Declared()
		if r.API != nil {
			// What belongs to the account may accept a scope in its import ID, and pass it over.
			exist(fields, slices.Concat(pattern.Names(r.ID+strings.TrimPrefix(r.Import, harness.ScopePrefix)), r.Unique, r.SetAfterCreate, r.Identifying())...)
		}
		if l := r.Lookup; l != nil {
			exist(fields, l.Omit...)
			exist(r.LookupFields(), slices.Concat(l.Required, l.Optional, l.Computed, l.Plural, pattern.Names(l.ID))...)
		}
		var level func(siblings, nodes engine.Fields)
		level = func(siblings, nodes engine.Fields) {
			for _, f := range nodes {
				if exist(siblings, f.Siblings()...); f.IsAttribute() {
					level(f.Children, f.Children)
				} else {
					level(siblings, f.Children)
				}
			}
		}
		level(fields, fields)
	}
}

var soundsLikeReference = regexp.MustCompile(`(^|_)(refs?|references?|connectors?|secrets?|pipelines?|user_groups?)$|_(ids?|identifiers?|identity)$`)

func TestReferencesAreDeclared(t *testing.T) {
	text, err := os.ReadFile("testdata/not-references.txt")
	require.NoError(t, err)
	listed := map[string]bool{} // whether each line was needed
	for line := range strings.Lines(string(text)) {
		if words := strings.Fields(line); len(words) > 2 && words[0] != "#" {
			listed[words[0]+" "+words[1]] = false
		}
	}
	kinds := map[string]bool{}
	for _, r := range engine.Registered() {
		kinds[r.Kind()] = true
	}
	for _, r := range Resources() {
		references, reported := r.References(), map[string]bool{}
		for path, f := range r.Declared().Paths() {
			for _, kind := range references[path] {
				assert.True(t, kinds[kind], "%s: `%s` refers to the unknown kind %s", r.Name, path, kind)
			}
			// A secret holds a credential and names none, and the account is no object.
			if references[path] != nil || f.Kind == engine.KindBlock || f.Kind == engine.KindBool || f.Has(engine.IsOutput|engine.IsSecret) ||
				f.UnusedWhy != "" || path == "account_id" || !soundsLikeReference.MatchString(f.Name) {
				continue
			}
			isListed := false
			for key := range listed {
				if matches, _ := filepath.Match(key, strings.TrimPrefix(r.Name, "harness_")+" "+f.Name); matches {
					listed[key], isListed = true, true
				}
			}
			if !isListed && !reported[f.Name] {
				reported[f.Name] = true
				t.Errorf("%s: `%s` has no RefersTo, and is not in testdata/not-references.txt", r.Name, path)
			}
		}
	}
	for key, needed := range listed {
		assert.True(t, needed, "%q is listed as no reference, but need not be", key)
	}
}
