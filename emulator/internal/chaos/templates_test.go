package chaos_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pulumi/pulumi-harness/emulator/internal/apitest"
	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

func TestManifestKeepsNumbersAsTheyWereSent(t *testing.T) {
	api := apitest.New(t)
	api.Do("POST /chaos/manager/api/rest/hubs", `{"identity":"hub","name":"Hub"}`).Want(200)
	for id, number := range map[string]string{"whole": "3", "fraction": "0.25", "negative": "-1.5", "huge": "18446744073709551616"} {
		reply := api.Do("POST /chaos/manager/api/rest/templates/probes",
			`{"identity":"`+id+`","hubRef":"hub","name":"Probe","type":"httpProbe","probeProperties":{"limit":`+number+`}}`).Want(200)
		assert.Contains(t, kit.Text(reply.Doc, "template"), "limit: "+number+"\n")
	}
}
