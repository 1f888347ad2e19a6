package lifecycle

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-harness/emulator"
	"github.com/pulumi/pulumi-harness/upstream/internal/engine"
)

// TestNoGatewayReplyMeansGone has a gateway answer for the object's own services, while the rest of Harness is well.
func TestNoGatewayReplyMeansGone(t *testing.T) {
	eachResource(t, func(t *testing.T, r *engine.Resource) {
		s := NewStack(t, emulator.Options{})
		state := must(s.Refresh(must(s.Create(r.Name, s.Prepare(t, r.Name)))))
		notAScopeCheck := func(request emulator.Request) bool {
			return r.Name == "harness_platform_project" || r.Name == "harness_platform_organization" ||
				!strings.HasPrefix(request.Path, "/ng/api/projects/") && !strings.HasPrefix(request.Path, "/ng/api/organizations/")
		}
		for status, bodies := range gatewayReplies {
			for _, body := range bodies {
				s.Emulator.ClearFaults()
				s.Emulator.Inject(emulator.Fault{Match: notAScopeCheck, Status: status, Body: body})
				for name, operation := range map[string]func(State) (State, error){"refresh": s.Refresh, "delete": s.Delete} {
					before := s.Emulator.FaultsFired()
					if _, err := operation(state); err == nil && s.Emulator.FaultsFired() > before {
						t.Errorf("a %s believed %d %s", name, status, body)
					}
				}
			}
		}
	})
}

func TestAPlain404CountsWhileItsServiceAnswers(t *testing.T) {
	const bareNotFound = `{"message":"Not Found"}`
	for _, name := range []string{"repo", "pipeline", "feature_flag", "db_schema", "har_registry", "idp_catalog_entity", "gitops_agent"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := newExample(t, "platform_"+name)
			state := f.apply(State{}, nil)
			start := len(f.Emulator.Requests())
			f.refresh(state)
			path := f.Emulator.Requests()[start].Path
			f.Emulator.Inject(emulator.Fault{Match: func(r emulator.Request) bool { return r.Path == path }, Status: 404, Body: bareNotFound})
			require.False(t, f.refresh(state).Exists())
			require.True(t, slices.ContainsFunc(f.Emulator.Requests()[start:], func(r emulator.Request) bool {
				return r.Path != path && r.Status == http.StatusOK
			}))
		})
	}
}

func TestAPlain404CountsWhenTheProjectIsGone(t *testing.T) {
	f := newExample(t, "platform_repo")
	state := f.apply(State{}, nil)
	f.Emulator.Inject(emulator.Fault{
		Match: func(r emulator.Request) bool { return strings.HasPrefix(r.Path, "/code/") }, Status: 404, Body: `{"message":"Space not found"}`,
	})
	_, err := f.Refresh(state)
	f.wantError(err, "Asking the same service for a list failed too")
	f.failNext("GET", "/projects/web", emulator.Fault{Times: 2, Lag: true})
	require.False(t, f.refresh(state).Exists())
}

func TestAnEmptyReplyToADeleteIsChecked(t *testing.T) {
	f := newExample(t, "platform_gitops_agent")
	state := f.apply(State{}, nil)
	f.failNext("DELETE", "", emulator.Fault{Status: 200, Body: "{}"})
	f.must(f.Delete(state))
	require.False(t, f.refresh(state).Exists())
}

// Some of Harness's own routes answer a write with no more than a message.
func TestANoticeCountsWhenAReadBearsItOut(t *testing.T) {
	f := newExample(t, "platform_repo")
	state := f.apply(State{}, nil)
	for _, method := range []string{"PATCH", "DELETE"} {
		f.failNext(method, "", emulator.Fault{Times: 100, AfterWrite: true, Status: 200, Body: `{"message":"done"}`})
	}
	state = f.apply(state, Doc{"description": "new"})
	f.wantAllStored("repo", "description", "new")
	f.must(f.Delete(state))
	f.wantAllStored("repo", "identifier")
}

func TestAGatewayThatLostOneRouteIsKnownByItsWords(t *testing.T) {
	f := newExample(t, "platform_repo")
	state := f.apply(State{}, nil)
	for _, body := range routeLostReplies {
		f.Emulator.ClearFaults()
		f.failNext("GET", "/"+state.ID(), emulator.Fault{Times: 100, Status: 404, Body: body})
		_, err := f.Refresh(state)
		f.wantError(err, "does not look like Harness's own")
	}
}
