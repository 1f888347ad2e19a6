package idp_test

import (
	"testing"

	"github.com/pulumi/pulumi-harness/emulator/internal/apitest"
)

func TestYAMLMayBeIndentedWithTabs(t *testing.T) {
	body := `{"yaml": "\tkind: Component\n\tidentifier: shop\n\tspec:\n\t\tlifecycle: prod"}`
	apitest.New(t).Do("POST /v1/entities", body).Want(201, "identifier=shop", "spec.lifecycle=prod")
}

func TestBlueprintKindIsTakenInAnyCase(t *testing.T) {
	api := apitest.New(t)
	const blueprint = `{"version": "1", "yaml": "kind: EnvironmentBlueprint\nidentifier: preview"}`
	api.Do("POST /v1/entities", blueprint).Want(201)
	api.Do("POST /v1/entities/versions", blueprint).Want(201)
	api.Do("GET /v1/entities/account/environmentBlueprint/preview/versions/1", "").Want(200, "version=1")
	api.Do("GET /v1/entities/account/environmentBlueprint/preview/versions/2", "").Want(404)
	api.Do("GET /v1/entities/account/component/preview/versions/1", "").Want(501)
}
