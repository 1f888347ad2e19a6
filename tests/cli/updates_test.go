package cli

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-harness/emulator"
	"github.com/pulumi/pulumi-harness/upstream/lifecycle"
)

func TestEngineKeepsWhatIsIgnoredOrNotStated(t *testing.T) {
	inBothModes(t, func(t *testing.T, s modeStack) {
		program := func(name string) {
			s.declare(
				entry("acme", "platform:Organization", "identifier: acme, name: "+name, "ignoreChanges: [description]"),
				entry("team", "platform:Usergroup", "identifier: team, name: "+name),
			)
		}
		program("First")
		s.Up()
		lifecycle.EditInHarness(t, s.Emulator, "organization", "description", "seen by a refresh")
		lifecycle.JoinGroup(t, s.Emulator)
		s.Refresh()
		program("Second")
		s.Up()
		require.Equal(t, "seen by a refresh", lifecycle.Only(t, s.Emulator, "organization").Data["description"])

		lifecycle.EditInHarness(t, s.Emulator, "organization", "description", "seen by none")
		program("Third")
		s.Up()
		require.Subset(t, lifecycle.Only(t, s.Emulator, "organization").Data, map[string]any{"name": "Third", "description": "seen by none"})
		require.Len(t, lifecycle.Only(t, s.Emulator, "user_group").Data["users"], 1)
		s.Preview("--refresh", "--expect-no-changes")
	})
}

func TestEngineWritesAgainWhatMayHaveLanded(t *testing.T) {
	inBothModes(t, func(t *testing.T, s modeStack) {
		program := func(value string) {
			s.declare(entry("key", "platform:SecretText",
				"identifier: key, secretManagerIdentifier: harnessSecretManager, valueType: Inline, value: "+value))
		}
		program("planted-old")
		s.Up()
		for _, refresh := range []string{"--refresh=false", "--refresh"} {
			program("planted-new")
			s.Emulator.Inject(emulator.Fault{Match: request("PUT", "planted-new"), AfterWrite: true, Status: http.StatusGatewayTimeout})
			output := s.failUp()
			if s.ownWords() {
				requireOnce(t, output, "The change may have been applied")
			}
			require.NotContains(t, output+s.Export(), "planted")
			require.Contains(t, fmt.Sprint(lifecycle.Only(t, s.Emulator, "secret")), "planted-new")
			s.Emulator.ClearFaults()

			program("planted-old")
			s.Up(refresh)
			require.Contains(t, fmt.Sprint(lifecycle.Only(t, s.Emulator, "secret")), "planted-old")
		}
		s.Preview("--expect-no-changes")
	})
}

func TestEngineDeletesNothingThatItCannotMakeAgain(t *testing.T) {
	inBothModes(t, func(t *testing.T, s modeStack) {
		const builtIn, other = "harnessSecretManager", "account.harnessSecretManager"
		text := func(manager, value string) string {
			return entry("text", "platform:SecretText", "identifier: text, valueType: Inline, secretManagerIdentifier: "+manager+value)
		}
		file := func(manager string, options ...string) string {
			return entry("file", "platform:SecretFile", "identifier: file, filePath: key.txt, secretManagerIdentifier: "+manager, options...)
		}
		path := filepath.Join(s.Dir, "key.txt")
		require.NoError(t, os.WriteFile(path, []byte("content"), 0o600))
		s.declare(text(builtIn, ", value: hidden"), file(builtIn))
		s.Up()
		s.Run("state", "delete", "--yes", urnOf("harness:platform/secretText:SecretText", "text"))
		s.Import("harness:platform/secretText:SecretText", "text", "text")
		before := len(s.Emulator.Requests())

		s.declare(text(other, ""), file(builtIn))
		requireOnce(t, s.Fail("preview"), "`value` is not set, and Harness never returns the value that it holds")

		require.NoError(t, os.Remove(path))
		const missing = "is not replaced, because it could not be made again: `filePath`: open key.txt"
		s.declare(text(builtIn, ""), file(other))
		requireOnce(t, s.failUp(), missing)
		s.declare(text(builtIn, ""), file(builtIn, "deleteBeforeReplace: true"))
		requireOnce(t, s.failUp("--replace", urnOf("harness:platform/secretFile:SecretFile", "file")), missing)
		s.declare(text(builtIn, ""), file(builtIn+", description: new", "replaceOnChanges: [description]"))
		requireOnce(t, s.failUp(), missing)
		require.Empty(t, writes(s.Stack, before))
	})
}
