package cli

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-harness/emulator"
)

func TestEngineKeepsStateWhileAGatewayAnswers(t *testing.T) {
	t.Parallel()
	// They depend on nothing, so that a destroy tries each: one is enveloped, one has a plain 404, and one is read from /v1.
	s := impatient(t, organization+declare("store", "Repo", "identifier: store")+
		declare("wait", "Template", `identifier: wait, version: v1, templateYaml: "template: {identifier: wait, name: wait, versionLabel: v1, type: Step}"`))
	s.Up()
	state, objects := s.Resources(), s.Emulator.Objects()
	for _, fault := range []emulator.Fault{
		{Status: 404, Body: `{"message":"no Route matched with those values"}`},
		{Status: 200, Body: `{"status":"maintenance"}`},
	} {
		s.Emulator.Inject(fault)
		for _, command := range [][]string{{"refresh"}, {"destroy", "--continue-on-error"}} {
			output := s.Fail(append(command, "--yes", "--skip-preview")...)
			require.Contains(t, output, "does not look like Harness's own")
			after := s.Resources()
			for _, name := range []string{"acme", "store", "wait"} {
				require.Equal(t, state[name], after[name], "%s after %s", name, command[0])
			}
		}
		s.Emulator.ClearFaults()
	}
	require.Equal(t, objects, s.Emulator.Objects())
	s.Destroy()
	require.Empty(t, held(s, "repo"))
}
