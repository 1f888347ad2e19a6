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
	Reply:    kit.CreatedAndUpdated.Reply,
}

var instances = &kit.Collection{
	Family: family, Kind: "db_instance",
	Path:   schemasPath + "/{dbschema}/instance",
	Routes: kit.Routes{List: "POST " + schemasPath + "/{dbschema}/instancelist"},
	Parent: schemas, ParentParam: "dbschema",
	Required: []string{"name", "connector"},
	Prepare:  kit.CheckIdentifier,
	Reply:    kit.CreatedAndUpdated.Reply,
}

func init() {
	schemas.Serve()
	instances.Serve()
}
