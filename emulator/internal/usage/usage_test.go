package usage_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-harness/emulator"
	"github.com/pulumi/pulumi-harness/emulator/internal/apitest"
)

const (
	secret    = `{"secret": {"identifier": "key", "name": "k", "type": "SecretText", "spec": {"secretManagerIdentifier": "harnessSecretManager", "valueType": "Inline", "value": "v"}}}`
	connector = `{"connector": {"identifier": "pager", "name": "p", "type": "PagerDuty", "spec": {"apiTokenRef": "account.key"}}}`
)

func TestAUseOutlastsItsUserForAMoment(t *testing.T) {
	for wait, status := range map[time.Duration]int{0: 400, 2 * time.Second: 200} {
		now := time.Now()
		api := apitest.NewWith(t, emulator.Options{Now: func() time.Time { return now }})
		api.Do("POST /ng/api/v2/secrets", secret).Want(200)
		api.Do("POST /ng/api/connectors", connector).Want(200)
		api.Do("DELETE /ng/api/v2/secrets/key", "").Want(400, "code=ENTITY_REFERENCE_EXCEPTION")
		api.Do("DELETE /ng/api/connectors/pager", "").Want(200)
		now = now.Add(wait)
		api.Do("DELETE /ng/api/v2/secrets/key", "").Want(status)
	}
}

func TestOnlyAStrictEmulatorRefusesAMissingSecret(t *testing.T) {
	apitest.NewWith(t, emulator.Options{Strict: true}).Do("POST /ng/api/connectors", connector).Want(400)

	var log strings.Builder
	apitest.NewWith(t, emulator.Options{Log: &log}).Do("POST /ng/api/connectors", connector).Want(200)
	require.Contains(t, log.String(), "connector [account.pager] names secret [account.key], which does not exist")
}
