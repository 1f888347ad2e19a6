package chaos

import (
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
)

var rulesV3 = oneWindowEnd{preferred: "duration", API: guardREST("rule")}

var _ = Register(Resource{
	Name:     "harness_chaos_security_governance_rule_v3",
	Doc:      ruleDoc + " This one uses the REST API.",
	Family:   restFamily("rule", "rules"),
	Fields:   ruleFields,
	API:      rulesV3,
	ServerID: "ruleId",
	Import:   guardImportV3,
	Reread:   true,
	Lookup:   guardLookupV3(rulesV3),
	Address:  Address{Kind: "chaos_security_governance_rule"},
})
