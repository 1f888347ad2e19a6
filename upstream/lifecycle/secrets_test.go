package lifecycle

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-log/tflogtest"

	"github.com/pulumi/pulumi-harness/emulator"
	"github.com/pulumi/pulumi-harness/upstream/internal/engine"
)

func nonSecretText(fields engine.Fields, values Doc) string {
	return fmt.Sprint(without(fields, values, func(_ string, f *engine.Field) bool { return f.Has(engine.IsSecret) }))
}

// TestSecretsStayHidden follows every credential, given or returned, through state, lookups, the debug log,
// and the errors and progress of a server that quotes them all.
func TestSecretsStayHidden(t *testing.T) {
	eachResource(t, func(t *testing.T, r *engine.Resource) {
		if !hasSecret(r.Declared()) {
			return
		}
		for _, variant := range variantsOf(t, r)[1:] {
			l := life{T: t, Stack: NewStack(t, StoppedClock()), resource: r, step: variant.Name, config: variant.Config}
			l.Prepare(t, r.Name)
			l.Expect(r.Name, variant.Config)
			var debugLog bytes.Buffer
			l.Driver.Context = tflogtest.RootLogger(t.Context(), &debugLog)

			state := l.refresh(check(&l, l.Create)(r.Name, variant.Config))
			given, kept := credentials(r.Declared(), variant.Config), credentials(r.Declared(), state.Values)
			shown := map[string]string{"state": nonSecretText(r.Declared(), state.Values)}
			if r.Lookup != nil {
				shown["a lookup"] = nonSecretText(r.LookupFields(), check(&l, l.Lookup)(r.Name, LookupInputs(r, state.Values)))
			}
			errorWhenQuoted := func(secrets []string, operation func() (State, error)) string {
				quoted := must(json.Marshal(Doc{"message": "bad: " + strings.Join(append(secrets, emulator.PlatformAPIKey), " ")}))
				l.Emulator.Inject(emulator.Fault{Status: 503, Body: string(quoted)})
				defer l.Emulator.ClearFaults()
				_, err := operation()
				return fmt.Sprint(err)
			}
			shown["a create's error"] = errorWhenQuoted(given, func() (State, error) { return l.Create(r.Name, variant.Config) })
			shown["a read's error"] = errorWhenQuoted(kept, func() (State, error) { return l.Refresh(state) })
			shown["a delete's error"] = errorWhenQuoted(kept, func() (State, error) { return l.Delete(state) })
			shown["progress"], shown["the debug log"] = fmt.Sprint(l.Messages()), debugLog.String()
			if !strings.Contains(shown["a create's error"], "bad: [secret]") || debugLog.Len() == 0 {
				l.fail("nothing was there to be looked at: %s", shown["a create's error"])
			}
			for place, text := range shown {
				for _, secret := range slices.Concat(given, kept, []string{emulator.PlatformAPIKey}) {
					if strings.Contains(text, secret) && secretIDs[r.Name] == "" {
						t.Fatalf("%s shows %q: %.600s", place, secret, text)
					}
				}
			}
		}
	})
}

var (
	looksLikeCredential = regexp.MustCompile(
		`password|passphrase|secret|token|credential|private_key|api_?key|access_key|_key$|^key_data|webhook_url|bearer`)
	// namesSomething matches the endings of attributes that point at a credential or describe one.
	namesSomething = regexp.MustCompile(`_(ref|refs|id|ids|identifier|identifiers|name|names|type|version|path|reference|status|manager)$`)
)

func TestCredentialsAreSecret(t *testing.T) {
	used := map[string]bool{}
	for _, r := range engine.Registered() {
		fields := []engine.Fields{r.Declared()}
		if r.Lookup != nil {
			fields = append(fields, r.LookupFields())
		}
		for _, fields := range fields {
			for path, f := range fields.Paths() {
				// SecretRef declares the name of a Harness secret, whatever the attribute is called.
				isReference := strings.HasPrefix(f.Doc, "Secret that holds")
				if f.Kind != engine.KindString || f.Has(engine.IsSecret) || f.Allowed != nil || isReference ||
					!looksLikeCredential.MatchString(f.Name) || namesSomething.MatchString(f.Name) {
					continue
				}
				key := strings.TrimPrefix(r.Name, "harness_") + " " + f.Name
				if !used[key] && notCredentials[key] == "" {
					t.Errorf("%s: `%s` looks like a credential, and is neither secret nor in testdata/not-credentials.txt: %s", r.Name, path, f.Doc)
				}
				used[key] = true
			}
		}
	}
	for key := range notCredentials {
		if !used[key] {
			t.Errorf("%q is listed as safe, but need not be", key)
		}
	}
}
