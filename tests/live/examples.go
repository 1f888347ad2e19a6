package main

import (
	"fmt"
	"maps"
	"regexp"
	"strings"

	"github.com/pulumi/pulumi-harness/upstream"
	"github.com/pulumi/pulumi-harness/upstream/lifecycle"
)

// example is a file of upstream/docs, moved to a project of its own: examples share identifiers, and Harness may reserve a deleted one.
type example struct{ name, project, text string }

// unfit gives the reason against the examples whose requests name the organization, but whose effects reach beyond it.
var unfit = map[*regexp.Regexp]string{
	regexp.MustCompile(`"harness_platform_user"`):                               "It invites a person.",
	regexp.MustCompile(`user_emails`):                                           "Its members must be people of the account.",
	regexp.MustCompile(`"harness_platform_(ccm_\w+|\w+_cloud_cost|\w+_awscc)"`): "Cloud cost management belongs to the whole account.",
}

var (
	namesOrganization = regexp.MustCompile(`org\w* += "acme"|"emulated/acme`)
	placeName         = regexp.MustCompile(`\b(emulated|acme|web)\b`)
	accountReference  = regexp.MustCompile(`([ "])account\.`)
)

// loadExamples returns the chosen examples that may fit in one organization, and reports the others as skipped.
func loadExamples(chosen *regexp.Regexp, account, org string, found *report) (examples []example, err error) {
	for i, resource := range upstream.Resources() {
		name := strings.TrimPrefix(resource.Name, "harness_")
		if !chosen.MatchString(name) {
			continue
		}
		text, err := lifecycle.ExampleText(name)
		if err != nil {
			return nil, err
		}
		if why := whyUnfit(text); why != "" {
			found.add(skipped, name, why)
			continue
		}
		places := map[string]string{"emulated": account, "acme": org, "web": fmt.Sprint("web", i)}
		// Even a reference to an object of the account marks that as in use.
		text = accountReference.ReplaceAllString(text, "${1}org.")
		text = placeName.ReplaceAllStringFunc(text, func(place string) string { return places[place] })
		examples = append(examples, example{name, places["web"], text})
	}
	return examples, nil
}

func whyUnfit(text string) string {
	if !namesOrganization.MatchString(text) {
		return "It is in no organization."
	}
	for resource, why := range unfit {
		if resource.MatchString(text) {
			return why
		}
	}
	return ""
}

// edits returns the configurations to try for an update, best first. The last changes nothing, and is written again.
func edits(config lifecycle.Doc, described bool) (candidates []lifecycle.Doc) {
	if name, named := config["name"].(string); named {
		renamed := maps.Clone(config)
		for input, value := range config {
			if text, isText := value.(string); isText && strings.HasSuffix(input, "yaml") {
				renamed[input] = strings.Replace(text, "name: "+name+"\n", "name: "+name+"2\n", 1)
			}
		}
		renamed["name"] = name + "2"
		candidates = append(candidates, renamed)
	}
	if described {
		redescribed := maps.Clone(config)
		redescribed["description"] = "Changed by the live check."
		candidates = append(candidates, redescribed)
	}
	return append(candidates, config)
}
