package lifecycle

import (
	"fmt"
	"mime"
	"slices"
	"strings"
	"testing"

	"github.com/pulumi/pulumi-harness/upstream/internal/engine"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

// TestNoInputIsDropped wants each input to reach the server, to change what is sent when it changes, or to earn a warning.
func TestNoInputIsDropped(t *testing.T) {
	eachResource(t, func(t *testing.T, r *engine.Resource) {
		heeded := map[string]bool{}
		paths := declaredInputs(r)
		for _, variant := range slices.Backward(variantsOf(t, r)) {
			sent, warnings := transcript(t, r, variant)
			if again, _ := transcript(t, r, variant); again != sent {
				t.Fatalf("two runs of %s send different requests, so a change proves nothing:\n%s\n%s", variant.Name, sent, again)
			}
			visit(r.Declared(), variant.Config, "", func(path string, f *engine.Field, block Doc) {
				switch value := firstScalar(block[f.Name]); {
				case heeded[paths[f]]:
				case f.UnusedWhy != "":
					heeded[paths[f]] = strings.Contains(warnings, "`"+path+"` has no effect")
				case f.Kind == engine.KindBlock && len(f.Children.Attributes()) > 0, slices.Contains(hints[r.Name].Triggers, path),
					isMadeUp(value) && strings.Contains(sent, tree.Text(value, "")):
					heeded[paths[f]] = true
				default:
					changed, warned := transcript(t, r, Variant{Config: altered(r, variant.Config, path), Updated: altered(r, variant.Updated, path)})
					heeded[paths[f]] = changed != sent || strings.Count(warned, "`"+path+"`") > strings.Count(warnings, "`"+path+"`")
				}
			})
		}
		for _, path := range sortedKeys(heeded) {
			if !heeded[path] {
				t.Errorf("`%s` is dropped in silence", path)
			}
		}
	})
}

func firstScalar(value any) any {
	if items, isList := value.([]any); isList && len(items) > 0 {
		return items[0]
	}
	return value
}

// transcript returns the requests of a short life, whether or not they succeed, and its warnings.
func transcript(t *testing.T, r *engine.Resource, variant Variant) (requests, warnings string) {
	s := NewStack(t, StoppedClock())
	defer func() { _ = s.Emulator.Close() }()
	s.Prepare(t, r.Name)
	s.Expect(r.Name, variant.Config)
	start := len(s.Emulator.Requests())
	found, _ := s.Validate(r.Name, variant.Config)
	state, _ := s.Create(r.Name, variant.Config)
	if state.Exists() {
		state, _ = s.Refresh(state)
	}
	if state.Exists() && variant.Updated != nil {
		state, _ = s.Apply(state, variant.Updated)
	}
	if state.Exists() {
		_, _ = s.Delete(state)
	}
	var text strings.Builder
	for _, request := range s.Emulator.Requests()[start:] {
		body := string(request.Body)
		if _, parameters, _ := mime.ParseMediaType(request.Header.Get("Content-Type")); parameters["boundary"] != "" {
			body = strings.ReplaceAll(body, parameters["boundary"], "boundary")
		}
		fmt.Fprintln(&text, request.Method, request.Path, request.Query.Encode(), request.Header.Get("If-Match"),
			request.Header.Get("Content-Disposition"), request.Header.Get("Load-From-Cache"), body)
	}
	return Steady(r.Name, text.String()), strings.Join(append(found, s.Messages()...), "\n")
}

// altered returns a copy of a configuration with another value at one path.
func altered(r *engine.Resource, config Doc, target string) Doc {
	if config == nil {
		return nil
	}
	config = tree.Clone(config)
	visit(r.Declared(), config, "", func(path string, f *engine.Field, block Doc) {
		if path == target {
			block[f.Name] = other(f, block[f.Name])
		}
	})
	return config
}

func other(f *engine.Field, value any) any {
	if f.Kind == engine.KindBlock {
		return nil
	}
	switch value := value.(type) {
	case []any:
		return append(value[:len(value)-1], other(f, value[len(value)-1]))
	case Doc:
		for key, item := range value {
			value[key] = other(f, item)
		}
		return value
	case bool:
		return !value
	case int:
		return value + 1
	case float64:
		return value + 1
	}
	if len(f.Allowed) > 1 {
		return f.Allowed[(slices.Index(f.Allowed, value.(string))+1)%len(f.Allowed)]
	}
	return value.(string) + "1"
}
