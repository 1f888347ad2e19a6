package compare

import (
	"fmt"
	"slices"
	"strings"
)

// otherModules are the parts of Harness whose names begin like those of the delivery platform.
var otherModules = strings.Fields(
	"ccm_* dashboard* db_* default_images har_* iacm_* idp_* infra_* monitored_service notification_rule slo workspace")

func isDelivery(name string) bool {
	rest, found := strings.CutPrefix(name, "platform_")
	return found && !slices.ContainsFunc(otherModules, func(pattern string) bool { return matches(pattern, rest) })
}

// tally holds names by verdict.
type tally [unlisted + 1][]string

func summary(comparisons []*comparison) string {
	var resources, delivery, lookups tally
	for _, c := range comparisons {
		count := func(in *tally, belongs bool, v verdict) {
			if !c.finished {
				v = unlisted
			}
			if c.started && belongs {
				in[v] = append(in[v], c.name)
			}
		}
		count(&resources, c.isResource, c.ofResource)
		count(&delivery, c.isResource && isDelivery(c.name), c.ofResource)
		count(&lookups, c.hasLookup, c.ofLookup)
	}
	return resources.describe("resources") + delivery.describe("delivery resources") + lookups.describe("lookups")
}

func (t tally) describe(what string) string {
	total, unhelped := len(slices.Concat(t[:]...)), len(slices.Concat(t[:helped]...))
	text := fmt.Sprintf("Of %d %s, %d agree, and %d more with help:\n", total, what, unhelped, len(t[helped]))
	for v, label := range [...]string{
		identical: "are identical",
		mended:    "agree but for listed fixes and dropped inputs",
		unread:    "agree but for those and attributes that the official provider does not read back",
		helped:    "agree only once a listed input is withheld or the key is supplied",
		differs:   "disagree, for a listed cause",
		unlisted:  "disagree with no cause listed, or could not be compared",
	} {
		if verdict(v) >= helped && len(t[v]) > 0 {
			label += ": " + strings.Join(slices.Sorted(slices.Values(t[v])), ", ")
		}
		text += fmt.Sprintf("%5d %s\n", len(t[v]), label)
	}
	return text
}
