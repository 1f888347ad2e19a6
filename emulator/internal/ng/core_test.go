package ng_test

import (
	"bytes"
	"fmt"
	"mime/multipart"
	"strings"
	"testing"

	"github.com/pulumi/pulumi-harness/emulator/internal/apitest"
	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

const codeMissing, codeInvalid = "code=RESOURCE_NOT_FOUND_EXCEPTION", "code=INVALID_REQUEST"

func TestOrganizations(t *testing.T) {
	api := apitest.New(t)
	const acme = `{"organization":{"identifier":"acme","name":"Acme"}}`
	api.Do("PUT /ng/api/organizations/acme", acme).Want(400, codeInvalid)
	api.Do("DELETE /ng/api/organizations/acme", "").Want(200, "data=false")
	api.Do("POST /gateway/ng/api/organizations", acme).Want(200, "data.organization.name=Acme", "data.harnessManaged=false")
	api.Do("POST /ng/api/organizations", acme).Want(400, "code=DUPLICATE_FIELD")
	api.Do("POST /ng/api/organizations", `{"organization":{"identifier":"my-org","name":"x"}}`).Want(400, codeInvalid)
	api.Do("POST /ng/api/organizations", `{"organization":{"identifier":"unnamed"}}`).Want(400, "status=FAILURE")
	api.Do("PUT /ng/api/organizations/default", `{"organization":{"name":"x"}}`).Want(400, codeInvalid)
	api.Do("GET /ng/api/organizations", "").Want(200, "data.totalItems=2")

	api.Do("POST /ng/api/projects?orgIdentifier=acme", `{"project":{"identifier":"web","name":"Web"}}`).Want(200)
	api.Do("GET /ng/api/connectors/harnessSecretManager?orgIdentifier=acme&projectIdentifier=web", "").Want(200)
	api.Do("DELETE /ng/api/organizations/acme", "").Want(200, "data=true")
	api.Do("GET /ng/api/connectors/harnessSecretManager?orgIdentifier=acme&projectIdentifier=web", "").Want(400, codeMissing)
	if left := api.Objects(); left != nil {
		t.Errorf("left over: %v", left)
	}
}

func TestProjects(t *testing.T) {
	api := apitest.New(t)
	const web = `{"project":{"identifier":"web","name":"Web","description":"d"}}`
	api.Do("POST /ng/api/projects?orgIdentifier=nope", web).Want(400, codeMissing)
	api.Do("POST /ng/api/projects", web).Want(200, "data.project.orgIdentifier=default", "data.project.color=#0063F7")
	api.Do("PUT /ng/api/projects/web", `{"project":{"name":"New"}}`).Want(200, "data.project.name=New", "data.project.description=")
	api.Do("PUT /ng/api/projects/other", web).Want(400, codeInvalid)
	for i := range 120 {
		api.Do("POST /ng/api/projects", fmt.Sprintf(`{"project":{"identifier":"p%d","name":"Team %d"}}`, i, i)).Want(200)
	}
	api.Do("GET /ng/api/projects?pageIndex=2", "").Want(200, "data.pageItemCount=21", "data.totalPages=3")
	api.Do("GET /ng/api/projects?searchTerm=team+11", "").Want(200, "data.totalItems=11")
	api.Do("GET /ng/api/projects?orgIdentifier=nope", "").Want(200, "data.empty=true")
}

func TestSecretValuesAreNeverReturned(t *testing.T) {
	api := apitest.New(t)
	text := func(manager, valueType, value string) string {
		return fmt.Sprintf(`{"secret":{"identifier":"s","name":"s","type":"SecretText",
			"spec":{"secretManagerIdentifier":%q,"valueType":%q,"value":%q}}}`, manager, valueType, value)
	}
	for _, reply := range []apitest.Reply{
		api.Do("POST /ng/api/v2/secrets", text("m", "Inline", "hunter2")),
		api.Do("PUT /ng/api/v2/secrets/s", text("m", "Inline", "")),
		api.Do("GET /ng/api/v2/secrets/s", ""),
		api.Do("GET /ng/api/v2/secrets?type=SecretText", "").Want(200, "data.totalItems=1"),
		api.Do("POST /ng/api/v2/secrets/list", `{"identifiers":["s"]}`).Want(200, "data.totalItems=1"),
	} {
		if strings.Contains(reply.Want(200).Body, "hunter2") {
			t.Errorf("the value is in %s", reply.Body)
		}
	}
	if stored, _ := api.Object("secret", "", "", "s"); kit.Text(stored.Data, "spec.value") != "hunter2" {
		t.Errorf("stored %v", stored)
	}
	api.Do("PUT /ng/api/v2/secrets/s", text("other", "Inline", "x")).Want(400, codeInvalid)
	api.Do("PUT /ng/api/v2/secrets/s", text("m", "Reference", "a/b")).Want(200, "data.secret.spec.value=a/b")
}

func TestSecretFileContentIsKeptAndHidden(t *testing.T) {
	api := apitest.New(t)
	api.Do("POST /ng/api/v2/secrets/files", "{}").Want(415)
	form := func(file ...string) string {
		var body bytes.Buffer
		writer := multipart.NewWriter(&body)
		_ = writer.WriteField("spec", `{"secret":{"identifier":"f","name":"f","type":"SecretFile","spec":{"secretManagerIdentifier":"m"}}}`)
		for _, content := range file {
			_ = writer.WriteField("file", content)
		}
		_ = writer.Close()
		api.Header.Set("Content-Type", writer.FormDataContentType())
		return body.String()
	}
	api.Do("POST /ng/api/v2/secrets/files", form("abc")).Want(200, "data.secret.fileContent=")
	api.Do("PUT /ng/api/v2/secrets/files/f", form()).Want(200, "data.secret.fileContent=")
	if stored, _ := api.Object("secret", "", "", "f"); stored.Data["fileContent"] != "YWJj" {
		t.Errorf("stored %v", stored)
	}
}

func TestConnectorsTakeTheirScopeFromTheBody(t *testing.T) {
	api := apitest.New(t)
	const git = `{"connector":{"identifier":"git","name":"Git","orgIdentifier":"default","type":"Github","spec":{"url":"a"}}}`
	api.Do("POST /ng/api/connectors", git).Want(200)
	api.Do("GET /ng/api/connectors/git", "").Want(400, codeMissing)
	api.Do("PUT /ng/api/connectors", strings.Replace(git, `"a"`, `"b"`, 1)).Want(200)
	api.Do("GET /ng/api/connectors/git?orgIdentifier=default", "").Want(200, "data.connector.spec.url=b")
	api.Do("PUT /ng/api/connectors", strings.Replace(git, "Github", "Gitlab", 1)).Want(400, codeInvalid)
	api.Do("POST /ng/api/connectors", strings.Replace(git, "orgIdentifier", "projectIdentifier", 1)).Want(400, codeInvalid)
	api.Do("POST /ng/api/connectors/listV2?orgIdentifier=default", `{"types":["Github"]}`).Want(200, "data.totalItems=1")
	api.Do("DELETE /ng/api/connectors/harnessSecretManager", "").Want(400, codeInvalid)
}
