package dbops

import "github.com/pulumi/pulumi-harness/emulator/internal/kit"

const schemasPath = "/v1/orgs/{org}/projects/{project}/dbschema"

var family = kit.Family{NeedsAccount: true, Created: 201, Failure: kit.PlainError, Paging: kit.V1Paging}

var schemas = &kit.Collection{
	Family: family, Kind: "db_schema",
	Path:     schemasPath,
	Required: []string{"name"},
	Defaults: kit.Doc{"type": "Repository", "migrationType": "Liquibase", "usePercona": false},
	Prepare:  kit.CheckIdentifier,
	Reply:    withTimes,
}

var instances = &kit.Collection{
	Family: family, Kind: "db_instance",
	Path:   schemasPath + "/{dbschema}/instance",
	Routes: kit.Routes{List: "POST " + schemasPath + "/{dbschema}/instancelist"},
	Parent: schemas, ParentParam: "dbschema",
	Required: []string{"name", "connector"},
	Prepare:  kit.CheckIdentifier,
	Reply:    withTimes,
}

func init() {
	schemas.Serve()
	instances.Serve()
}

func withTimes(_ *kit.Call, r *kit.Record) any {
	r.Data["created"], r.Data["updated"] = r.CreatedAt, r.UpdatedAt
	return r.Data
}
