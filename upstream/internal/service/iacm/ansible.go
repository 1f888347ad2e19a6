package iacm

import (
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

func ansibleEntity() *Field {
	return Group(AnyIdentifier().NotInUpdate(), Name(), ProjectInRoute(), Tags().Via(tagList{}).Always())
}

func ansibleLookup() *Lookup {
	return &Lookup{Required: []string{"identifier", "org_id", "project_id"}, Optional: []string{"name"}}
}

func ansibleVariables(name, doc string) *Field {
	return variables(name, doc, String("file_name", "File to write the value to, for a variable that is passed as a file."))
}

// tagList also reads tags in the form that the API's description gives: a JSON object or list inside a text.
type tagList struct{ Convert }

func (tagList) Decode(raw any) (any, error) {
	if text, isText := raw.(string); isText {
		raw, _ = tree.ParseJSON(text) // free text is no tags
	}
	if _, isList := raw.([]any); isList {
		return raw, nil
	}
	return TagMap.Decode(raw)
}
