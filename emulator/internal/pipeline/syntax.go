package pipeline

import (
	"maps"

	"github.com/pulumi/pulumi-harness/emulator/internal/gitx"
	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

// inNewerSyntax recognises the YAML that repeats nothing of its request (NGYamlHelper).
func inNewerSyntax(text string) bool {
	doc, _ := kit.ParseYAML(text)
	return kit.Text(doc, "version") == "1"
}

// checkAgreement refuses a pipeline or input set whose request and YAML differ (PMSPipelineDtoMapper, PMSInputSetElementMapper).
func checkAgreement(r *kit.Record, text, root string) error {
	if inNewerSyntax(text) {
		return kit.CheckIdentifier(nil, r, nil)
	}
	stated, err := gitx.CheckDefinition(r, text, root)
	if err != nil {
		return err
	}
	for _, field := range []string{"name", "description"} {
		if inYAML, sent := kit.Text(stated, field), kit.Text(r.Data, field); inYAML != "" && sent != "" && inYAML != sent {
			return kit.Invalid("%s is [%s] in the YAML but [%s] in the request", field, inYAML, sent)
		}
	}
	inYAML, sent := kit.Child(gitx.Pick(stated, "tags"), "tags"), kit.Child(gitx.Pick(r.Data, "tags"), "tags")
	if len(sent) > 0 && !maps.Equal(inYAML, sent) {
		return kit.Invalid("the tags are %v in the YAML but %v in the request", inYAML, sent)
	}
	return nil
}
