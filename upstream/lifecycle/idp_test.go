package lifecycle

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/pulumi/pulumi-harness/emulator"
)

// reportExecution makes the next looks at the example's environment find an execution in a state.
func (c accessCase) reportExecution(progress string, times int) {
	body := `{"activeExecutions":[{"id":"run1","message":"quota exceeded","progress":{"progress":"` + progress + `"}}]}`
	if progress == "" {
		body = `{"activeExecutions":[]}`
	}
	c.fail("GET", "/infrastructures/checkout_preview", emulator.Fault{Times: times, Status: 200, Body: body})
}

func TestPortalEnvironmentIsTakenDownBeforeItsDelete(t *testing.T) {
	c := newAccessCase(t, "idp_environment")
	state := c.apply(State{}, nil)
	start := len(c.Emulator.Requests())
	c.reportExecution("", 3)
	c.reportExecution("processing", 6)
	must(c.Delete(state))
	var methods []string
	requests := c.Emulator.Requests()[start:]
	for _, request := range requests {
		methods = append(methods, request.Method)
	}
	want := "GET PUT " + strings.Repeat("GET ", 9) + "DELETE"
	if got := strings.Join(methods, " "); got != want || !strings.Contains(string(requests[1].Body), `"target_state":"inactive"`) {
		t.Errorf("sent %s, and put %s", got, requests[1].Body)
	}
}

func TestPortalEnvironmentStaysTrackedWhenItsPipelineFails(t *testing.T) {
	c := newAccessCase(t, "idp_environment")
	c.reportExecution("pending", 1)
	c.reportExecution("failed", 1)
	state, err := c.try(State{}, nil)
	if c.wantRefusal(err, "ended as failed. quota exceeded"); !state.Exists() {
		t.Fatal("it is not tracked")
	}
	c.fail("PUT", "/checkout_preview", emulator.Fault{Times: 4, Status: 404, Body: `{"message":"blueprint not found"}`})
	_, err = c.Delete(state)
	c.wantRefusal(err, "taking it down")
}

func TestPortalEnvironmentFailsOnAPipelineThatEndedUnseen(t *testing.T) {
	c := newAccessCase(t, "idp_environment")
	failed := func(started time.Time, skip int) {
		c.fail("GET", "/infrastructures/checkout_preview", emulator.Fault{Skip: skip, Status: 200, Body: fmt.Sprintf(
			`{"activeExecutions":[{"id":"run9","startedAtMs":%d,"progress":{"progress":"failed"}}]}`, started.UnixMilli())})
	}
	c.fail("POST", "/idp-environments", replyLost.Fault)
	// The pipeline runs and fails while the provider looks for the environment.
	c.Emulator.Inject(emulator.Fault{Match: func(r emulator.Request) bool {
		if strings.HasSuffix(r.Path, "/environment/checkout_preview") && c.Emulator.FaultsFired() == 1 {
			failed(time.Now(), 0)
			time.Sleep(100 * time.Millisecond)
		}
		return false
	}})
	state, err := c.try(State{}, nil)
	if c.wantRefusal(err, "run9 ended as failed"); !state.Exists() {
		t.Fatal("it is not tracked")
	}
	c.Emulator.ClearFaults()
	failed(time.Now().Add(-time.Hour), 1) // no clock decides here
	_, err = c.try(state, Doc{"target_state": "paused"})
	c.wantRefusal(err, "run9 ended as failed")
}

func TestPortalEnvironmentWaitEndsAtTheTimeLimit(t *testing.T) {
	c := newAccessCase(t, "idp_environment")
	c.reportExecution("processing", 1_000_000)
	var cancel context.CancelFunc
	c.Driver.Context, cancel = context.WithTimeout(t.Context(), time.Second)
	defer cancel()
	state, err := c.try(State{}, nil)
	if c.wantRefusal(err, "time limit passed"); !state.Exists() {
		t.Error("it is not tracked")
	}
}

func TestBlueprintGoesWithItsLastVersion(t *testing.T) {
	c := newAccessCase(t, "idp_environment_blueprint")
	first, second := c.apply(State{}, nil), c.apply(State{}, Doc{"version": "v2"})
	must(c.Delete(first))
	c.wantHeld("idp_blueprint_version", "version", "v2")
	must(c.Delete(second))
	c.wantHeld("idp_entity", "identifier")
}

func TestCatalogEntityFindsItsKindAndScope(t *testing.T) {
	c := newAccessCase(t, "idp_catalog_entity")
	if state := c.apply(State{}, Doc{"kind": nil}); state.Values["kind"] != "component" {
		t.Errorf("its kind is %v", state.Values["kind"])
	}
	imported := must(c.Import(c.Example.Type, "acme.web/component/storefront")).Values
	if imported["org_id"] != "acme" || imported["project_id"] != "web" {
		t.Errorf("imported %v", imported)
	}
	delete(c.config, "project_id")
	_, err := c.Validate(c.Example.Type, c.config)
	c.wantRefusal(err, "`project_id` is not set")
}
