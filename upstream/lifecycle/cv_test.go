package lifecycle

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pulumi/pulumi-harness/emulator"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

func TestCVSpecShowsOnlyRealChanges(t *testing.T) {
	for _, c := range []struct {
		key     string
		value   any
		changed bool
	}{
		{"addedByTheServer", true, false},
		{"recipients", []any{"other@example.com"}, true},
		{"recipients", []any{"oncall@example.com", "other@example.com"}, true},
	} {
		l, state, config := exampleOf(t, "platform_notification_rule")
		state = l.converge("create", state, config)
		held := l.onlyObject("notification_rule")
		tree.Put(held.Data, "notificationMethod.spec."+c.key, c.value)
		l.Emulator.Put(held)
		if changes := check(l, l.Plan)(l.refresh(state), config).Changes; len(changes) > 0 != c.changed {
			t.Errorf("with %s as %v, a plan shows %v", c.key, c.value, changes)
		}
	}
}

func TestCVSpecMayBeRespelled(t *testing.T) {
	l, state, config := exampleOf(t, "platform_slo")
	state = l.converge("create", state, config)
	tree.Object(tree.At(config, "request.slo_target"))["spec"] = "\ufeff{\r\n  \"periodLength\": \"28d\"\r\n}\r\n"
	if changes := check(l, l.Plan)(state, config).Changes; len(changes) > 0 {
		t.Errorf("a plan shows %v", changes)
	}
}

func TestCVSpecMustBeAJSONObject(t *testing.T) {
	for text, want := range map[string]string{"periodLength: 28d": "not valid JSON", `["28d"]`: "not a JSON object"} {
		l, state, config := exampleOf(t, "platform_slo")
		made := l.converge("create", state, config)
		tree.Object(tree.At(config, "request.slo_target"))["spec"] = text
		for _, from := range []State{state, made} {
			if _, err := l.Apply(from, config); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%q: got %v, want %q", text, err, want)
			}
		}
	}
}

func TestCVIsGoneOnlyIfItselfIsMissing(t *testing.T) {
	for subject, gone := range map[string]bool{
		"[SLOV2 Not Found] SLO  with identifier cart_latency, accountId a, orgIdentifier acme and projectIdentifier web ": true,
		"SLO  with identifier cart_latency_2, accountId a, orgIdentifier acme and projectIdentifier web ":                 false,
		"Monitored Source Entity with identifier cart_latency":                                                            false,
	} {
		l, state, config := exampleOf(t, "platform_slo")
		state = l.converge("create", state, config)
		l.Emulator.Inject(emulator.Fault{Status: 400, Body: fmt.Sprintf(`{"code":"INVALID_REQUEST","message":"%s is not present"}`, subject)})
		if state, err := l.Refresh(state); state.Exists() == gone || (err == nil) != gone {
			t.Errorf("%q: the ID is %q and the error %v", subject, state.ID(), err)
		}
	}
}
