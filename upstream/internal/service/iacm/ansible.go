package iacm

import (
	"encoding/json"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

func ansibleEntity() *Field {
	return Group(
		AnyIdentifier().NotInUpdate(), Name(), ProjectInRoute(), Tags().Via(tagsInText{}),
		Description().Unused("Harness keeps no description of Ansible's entities"),
	)
}

func ansibleLookup() *Lookup {
	return &Lookup{Required: []string{"identifier", "org_id", "project_id"}, Optional: []string{"name"}}
}

func ansibleVariables(name, doc string) *Field {
	return variables(name, doc, String("file_name", "File to write the value to, for a variable that is passed as a file."))
}

// tagsInText sends tags as a JSON object inside a text. Replies may hold a JSON list instead.
type tagsInText struct{}

func (tagsInText) Encode(tags any) (any, error) {
	object, err := TagMap.Encode(tags)
	if err != nil {
		return nil, err
	}
	text, err := json.Marshal(object)
	return string(text), err
}

func (tagsInText) Decode(raw any) (any, error) {
	tags, _ := tree.ParseJSON(tree.Text(raw, "")) // free text is no tags
	if _, isList := tags.([]any); isList {
		return tags, nil
	}
	return TagMap.Decode(tags)
}
