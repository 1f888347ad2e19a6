package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-harness/emulator"
)

func TestEngineHidesWhatRepeatsASecret(t *testing.T) {
	program := func(version int) string {
		return project +
			entry("release", "platform:Pipeline", inWeb+fmt.Sprintf(`, identifier: release, templateApplied: true, yaml: {fn::secret: `+
				`"pipeline: {identifier: release, name: planted name %d, description: planted-%[1]d, tags: {k: planted}, `+
				`orgIdentifier: acme, projectIdentifier: web, stages: []}"}`, version)) +
			entry("script", "platform:FileStoreFile", inWeb+`, identifier: script, parentIdentifier: Root, fileContentPath: {fn::secret: key.txt}`) +
			entry("password", "platform:SecretText", fmt.Sprintf(`identifier: password, secretManagerIdentifier: harnessSecretManager, `+
				`valueType: Inline, value: "planted-caf\u00e9-%d", description: "pa\u0308ss"`, version)) + `
outputs:
  applied: ${release.templateAppliedPipelineYaml}
  content: ${script.content}
  found: {fn::invoke: {function: harness:platform:getPipeline, arguments: {` + inWeb + `, identifier: {fn::secret: "${release.id}"}}, return: yaml}}
`
	}
	inBothModes(t, func(t *testing.T, s modeStack) {
		require.NoError(t, os.WriteFile(filepath.Join(s.Dir, "key.txt"), []byte("planted in a file"), 0o600))
		s.SetProgram(program(1))
		shown := s.Preview()
		require.Contains(t, shown, "`description` is not in Unicode's composed form")
		shown += s.Up("--diff") + s.Export() + s.Refresh("--diff", "--expect-no-changes") + s.Export()

		s.SetProgram(program(2))
		s.Emulator.Inject(emulator.Fault{
			Match: request("PUT", "/secrets/"), Times: 1, Status: 400, Body: `{"message": "cannot keep planted-caf\\u00E9-2"}`,
		})
		shown += s.Fail("up", "--yes", "--diff", "--continue-on-error")
		require.Contains(t, shown, "cannot keep [secret]")
		shown += s.Export() + s.Up("--diff") + s.Export()
		require.NotContains(t, shown, "planted")
		require.NotContains(t, shown, "repeats a secret input in clear")
		require.Regexp(t, `(?s)"applied": "[^\n]*planted-2.*"content": "planted in a file".*"found": "[^\n]*planted-2`,
			s.Run("stack", "output", "--show-secrets", "--json"))
	})
}

func TestEngineWarnsOfImportedCredentials(t *testing.T) {
	const (
		owned = inWeb + ", accountId: " + emulator.AccountID
		ofCI  = owned + `, apikeyType: SERVICE_ACCOUNT, parentId: "${ci.identifier}"`
	)
	program := project +
		entry("ci", "platform:ServiceAccount", owned+", identifier: ci, email: ci@example.com") +
		"  builds: {type: 'harness:index/platformApiKey:PlatformApiKey', properties: {" + ofCI + ", identifier: builds}}\n" +
		entry("nightly", "platform:Token", ofCI+`, identifier: nightly, apikeyId: "${builds.identifier}"`) +
		entry("team", "platform:Usergroup", `identifier: team, notificationConfigs: [{type: SLACK, slackWebhookUrl: "https://chat.example.com/planted"}]`)
	inBothModes(t, func(t *testing.T, s modeStack) {
		const unreadable = "`value` cannot be read"
		s.SetProgram(program)
		require.NotContains(t, s.Up()+s.Refresh(), unreadable)
		resources := s.Resources()
		for _, name := range []string{"team", "nightly"} {
			s.Run("state", "delete", "--yes", resources[name].URN)
		}
		imported := s.Import(resources["team"].Type, "team", "team")
		require.Contains(t, imported, "a credential in `notificationConfigs[0].slackWebhookUrl`")
		require.Contains(t, imported, "chat.example.com/planted", "the warning is needed")
		require.Contains(t, s.Import(resources["nightly"].Type, "nightly", "acme/web/ci/builds/SERVICE_ACCOUNT/nightly"), unreadable)
		require.NotContains(t, s.Resources()["nightly"].Outputs, "value")
		require.Contains(t, s.Refresh("--expect-no-changes"), unreadable)

		s.SetProgram(program + entry("header", "platform:SecretText",
			`identifier: header, secretManagerIdentifier: harnessSecretManager, valueType: Inline, value: "Bearer ${nightly.value}"`))
		before := len(s.Emulator.Requests())
		requireOnce(t, s.Up(), unreadable)
		require.Equal(t, []string{"POST"}, writes(s.Stack, before), "the lack of a value is no change to the token")
	})
}
