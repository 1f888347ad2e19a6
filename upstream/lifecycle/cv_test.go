package lifecycle

import (
	"fmt"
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
		f := newExample(t, "platform_notification_rule")
		state := f.converge(State{}, nil)
		f.editStored(f.only("notification_rule"), "notificationMethod.spec."+c.key, c.value)
		f.wantDrift(state, c.changed)
	}
}

func TestCVSpecMayBeRespelled(t *testing.T) {
	f := newExample(t, "platform_slo")
	state := f.converge(State{}, nil)
	tree.Object(tree.At(f.config, "request.slo_target"))["spec"] = "\ufeff{\r\n  \"periodLength\": \"28d\"\r\n}\r\n"
	f.wantNoChange(state, f.config)
}

func TestCVSpecMustBeAJSONObject(t *testing.T) {
	for text, want := range map[string]string{"periodLength: 28d": "not valid JSON", `["28d"]`: "not a JSON object"} {
		f := newExample(t, "platform_slo")
		made := f.converge(State{}, nil)
		tree.Object(tree.At(f.config, "request.slo_target"))["spec"] = text
		for _, from := range []State{{Type: made.Type}, made} {
			_, err := f.Apply(from, f.config)
			f.wantError(err, want)
		}
	}
}

func TestCVIsGoneOnlyIfItselfIsMissing(t *testing.T) {
	for subject, gone := range map[string]bool{
		"[SLOV2 Not Found] SLO  with identifier cart_latency, accountId a, orgIdentifier acme and projectIdentifier web ": true,
		"SLO  with identifier cart_latency_2, accountId a, orgIdentifier acme and projectIdentifier web ":                 false,
		"Monitored Source Entity with identifier cart_latency":                                                            false,
	} {
		f := newExample(t, "platform_slo")
		body := fmt.Sprintf(`{"code":"INVALID_REQUEST","message":"%s is not present"}`, subject)
		f.wantGone(f.converge(State{}, nil), emulator.Fault{Status: 400, Body: body}, gone)
	}
}
