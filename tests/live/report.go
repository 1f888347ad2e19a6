package main

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-harness/upstream/scrub"
)

// The sections of the report.
const (
	notRemoved = "Could not be removed"
	unsettled  = "Did not settle"
	failed     = "Failed"
	different  = "Replies that differ"
	skipped    = "Skipped"
)

type finding struct{ section, text string }

// report gathers findings, each with the examples that met it. Nothing leaves it but through safe.
type report struct {
	findings         map[finding][]string
	planned, settled int
	interrupted      bool
	secrets          scrub.Secrets
}

func newReport(harness target) *report {
	r := &report{findings: map[finding][]string{}}
	r.secrets.Add(append(strings.Split(harness.key, ".")[1:], harness.key, strings.ToLower(harness.account()), harness.endpoint.Hostname())...)
	return r
}

func (r *report) add(section, example, text string) {
	if key := (finding{section, text}); !slices.Contains(r.findings[key], example) {
		r.findings[key] = append(r.findings[key], example)
	}
}

func (r *report) record(example string, live, emulated *trial) {
	for _, f := range live.findings {
		r.add(f.section, example, f.text)
	}
	for _, write := range live.refused {
		r.add(failed, example, "the guard refused "+write)
	}
	for _, difference := range compare(emulated.exchanges, live.exchanges) {
		r.add(different, example, difference)
	}
	if live.finished && len(live.findings) == 0 {
		r.settled++
	}
}

func (r *report) passed() bool {
	return r.settled == r.planned && r.section(failed)+r.section(notRemoved) == ""
}

func (r *report) summary() string {
	return fmt.Sprintf("%d of %d examples settled.\n", r.settled, r.planned)
}

func (r *report) String() string {
	text := "# Live check\n\n" + r.summary()
	if r.interrupted {
		text += "The run was interrupted.\n"
	}
	for _, title := range []string{notRemoved, unsettled, failed, different, skipped} {
		text += r.section(title)
	}
	return text
}

// reworded keeps a text inside its code span, and points the provider's advice at the variable that is read here.
var reworded = strings.NewReplacer("`", "'", "harness:platformApiKey or HARNESS_PLATFORM_API_KEY", keyVariable)

func (r *report) section(title string) string {
	var lines []string
	for f := range r.findings {
		if f.section == title {
			// Cutting comes last, as a part of a secret would not be recognised.
			text := strings.Join(strings.Fields(reworded.Replace(r.safe(f.text))), " ")
			lines = append(lines, fmt.Sprintf("- `%.1500s`\n  in %s\n", text, strings.Join(r.findings[f], ", ")))
		}
	}
	if len(lines) == 0 {
		return ""
	}
	slices.Sort(lines)
	return "\n## " + title + "\n\n" + strings.Join(lines, "")
}

var (
	credentialPath = regexp.MustCompile(`(?i)(token|secret|password|apiKey|privateKey)$`)
	address        = regexp.MustCompile(`[\w.+%'-]+(@|%40)[\w-]+(\.[\w-]+)+`)
	keyOrIP        = regexp.MustCompile(`\b[ps]at\.[\w-]+\.[\w.-]+|\beyJ[\w.-]+|\b\d+(\.\d+){3}\b`)
	longWord       = regexp.MustCompile(`[\w+-]{20,}`)
	// Names such as harness_platform_service_overrides_v2 and ENTITY_NOT_FOUND are long too, but were not drawn at random.
	spelledOut = regexp.MustCompile(`^([a-z]+[_-])+([a-z]+|v\d)$|^[A-Z_]+$|^([a-z]*([A-Z]{1,4}[a-z]{2,}|Id))+$|^livecheck\w{12}$`)
)

// hideCredentialsIn covers the credentials that a reply holds and no attribute does.
func (r *report) hideCredentialsIn(reply leaves) {
	for path, values := range reply {
		for _, value := range values {
			if text, isText := value.(string); isText && credentialPath.MatchString(path) {
				r.secrets.AddWords(text)
			}
		}
	}
}

// safe hides the known secrets, and whatever looks like a key, an ID or a real address.
func (r *report) safe(text string) string {
	const mask = "[hidden]"
	text = keyOrIP.ReplaceAllString(text, mask)
	text = address.ReplaceAllStringFunc(text, func(found string) string {
		if strings.HasSuffix(found, "@example.com") {
			return found
		}
		return mask
	})
	return longWord.ReplaceAllStringFunc(scrub.Message(scrub.With(context.Background(), &r.secrets), text), func(word string) string {
		if spelledOut.MatchString(word) {
			return word
		}
		return mask
	})
}
