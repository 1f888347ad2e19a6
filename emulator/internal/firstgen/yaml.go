package firstgen

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

// tabbedBlock matches the start of a literal block whose text begins with a tab.
var tabbedBlock = regexp.MustCompile(`(?m)^([ -]*)(\S.*: \|)([-+]?\n)( +)\t`)

// parseFile takes such a block, as Harness does in the official provider's tests. Go's parser must be told its indentation.
func parseFile(content string) (kit.Doc, error) {
	return kit.ParseYAML(tabbedBlock.ReplaceAllStringFunc(content, func(start string) string {
		part := tabbedBlock.FindStringSubmatch(start)
		return fmt.Sprintf("%s%s%d%s%s\t", part[1], part[2], len(part[4])-len(part[1]), part[3], part[4])
	}))
}

// contentOf writes a known kind's YAML anew, as Harness does.
func contentOf(r *kit.Record) (string, error) {
	if r.Data["document"] == nil {
		return kit.Text(r.Data, "text"), nil
	}
	var root yaml.Node
	sorted, err := json.Marshal(r.Data["document"])
	if err == nil {
		err = yaml.Unmarshal(sorted, &root)
	}
	if err != nil {
		return "", err
	}
	restyle(&root)
	var text strings.Builder
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	encoder.CompactSeqIndent()
	err = cmp.Or(encoder.Encode(&root), encoder.Close())
	return text.String(), err
}

// restyle gives JSON the layout that the official provider's tests get back. YamlRepresenter leaves out what is empty.
func restyle(node *yaml.Node) {
	switch {
	case strings.Contains(node.Value, "\t"):
	case node.Tag == "!!str" && (&yaml.Node{Kind: yaml.ScalarNode, Value: node.Value}).ShortTag() != "!!str":
		node.Style = yaml.SingleQuotedStyle
	default:
		node.Style = 0
	}
	if node.Kind == yaml.MappingNode {
		entries := slices.DeleteFunc(slices.Collect(slices.Chunk(node.Content, 2)), func(entry []*yaml.Node) bool {
			value := entry[1]
			return value.Tag == "!!null" || value.Kind != yaml.MappingNode && value.Value == "" && len(value.Content) == 0
		})
		rank := map[string]int{"harnessApiVersion": -2, "type": -1}
		slices.SortStableFunc(entries, func(a, b []*yaml.Node) int { return rank[a[0].Value] - rank[b[0].Value] })
		node.Content = slices.Concat(entries...)
	}
	for _, child := range node.Content {
		restyle(child)
	}
}
