package schemagen

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"
	"github.com/pulumi/pulumi/pkg/v3/codegen/python"

	"github.com/pulumi/pulumi-harness/provider/block"
)

// glossary knows the Pulumi name of whatever a description quotes under its Terraform name.
type glossary struct {
	// tokens holds the resources and functions, and attributes the names of several words from anywhere in the provider.
	tokens, attributes map[string]string
}

func newGlossary(provider tfbridge.ProviderInfo) glossary {
	g := glossary{tokens: map[string]string{}, attributes: map[string]string{}}
	var collect func(block.Block)
	collect = func(b block.Block) {
		for _, attribute := range b.Attributes() {
			// The bridge makes the name of a list plural. Where a key has both forms, the shorter is the safer guess.
			if known := g.attributes[attribute.Key]; strings.Contains(attribute.Key, "_") &&
				(known == "" || len(attribute.Name) < len(known)) {
				g.attributes[attribute.Key] = attribute.Name
			}
			collect(attribute.Nested)
		}
	}
	collect(block.OfProvider(provider))
	for _, name := range sortedKeys(provider.DataSources) {
		g.tokens[name] = string(provider.DataSources[name].Tok)
		collect(block.OfDataSource(provider, name))
	}
	for _, name := range sortedKeys(provider.Resources) {
		g.tokens[name] = string(provider.Resources[name].Tok)
		collect(block.OfResource(provider, name))
	}
	return g
}

var quotedName = regexp.MustCompile("`[a-z][a-z0-9_]*(?:\\.[a-z][a-z0-9_]*)*`")

// spell lets each SDK show its own name for what text quotes. Attributes are looked for in scopes, the nearest
// first; values are words that the text quotes as data.
func (g glossary) spell(text string, values []string, scopes ...block.Block) string {
	return quotedName.ReplaceAllStringFunc(text, func(quoted string) string {
		key := strings.Trim(quoted, "`")
		if slices.Contains(values, key) {
			return quoted
		}
		if token, ok := g.tokens[key]; ok {
			return memberSpan(token)
		}
		for _, scope := range scopes {
			if names := resolve(scope, strings.Split(key, ".")); names != nil {
				return attributeSpan(names)
			}
		}
		var names []string
		for part := range strings.SplitSeq(key, ".") {
			if name, ok := g.attributes[part]; ok {
				part = name
			}
			names = append(names, part)
		}
		if strings.Join(names, ".") == key {
			return quoted
		}
		return attributeSpan(names)
	})
}

func resolve(b block.Block, keys []string) (names []string) {
	for _, key := range keys {
		attribute, ok := b.Get(key)
		if !ok {
			return nil
		}
		names, b = append(names, attribute.Name), attribute.Nested
	}
	return names
}

func attributeSpan(names []string) string {
	in := func(spelling func(string) string) string {
		parts := make([]string, len(names))
		for i, name := range names {
			parts[i] = spelling(name)
		}
		return strings.Join(parts, ".")
	}
	camel := strings.Join(names, ".")
	return span(camel, in(upperFirst), in(upperFirst), in(python.PyName))
}

func memberSpan(token string) string {
	_, module, _ := strings.Cut(path.Dir(token), ":")
	if module += "."; module == "index." {
		module = ""
	}
	name, pythonName := typeName(token), typeName(token)
	if name != upperFirst(name) {
		pythonName = python.PyName(name)
	}
	return span(module+name, upperFirst(module+upperFirst(name)), strings.ToLower(module)+upperFirst(name),
		strings.ToLower(module)+pythonName)
}

// span is the markup from which the bridge and the Pulumi registry choose one language's text.
func span(camel, dotnet, golang, python string) string {
	return fmt.Sprintf(`<span pulumi-lang-nodejs="%[1]s" pulumi-lang-dotnet="%[2]s" pulumi-lang-go="%[3]s" `+
		`pulumi-lang-python="%[4]s" pulumi-lang-yaml="%[1]s" pulumi-lang-java="%[1]s">%[1]s</span>`,
		"`"+camel+"`", "`"+dotnet+"`", "`"+golang+"`", "`"+python+"`")
}
