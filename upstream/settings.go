package upstream

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"os"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/pulumi/pulumi-harness/upstream/internal/client"
	"github.com/pulumi/pulumi-harness/upstream/internal/engine"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

// Settings are a configured provider's settings, with the environment and the defaults applied.
type Settings = client.Settings

// SettingsOf returns the settings behind a configured provider's Meta.
func SettingsOf(meta any) Settings { return meta.(*engine.Session).Client.Settings }

type setting struct {
	kind                schema.ValueType
	variable, byDefault string
	doc                 string
}

// The variables are read here rather than declared as the schema's defaults, which would copy keys into state.
var settingTable = map[string]setting{
	"endpoint":   {schema.TypeString, "HARNESS_ENDPOINT", "https://app.harness.io/gateway", "Address of the Harness API."},
	"account_id": {schema.TypeString, "HARNESS_ACCOUNT_ID", "", "ID of the Harness account. Left unset, it is taken from the key."},
	"platform_api_key": {schema.TypeString, "HARNESS_PLATFORM_API_KEY", "",
		"Personal or service account token, for everything but FirstGen."},
	"api_key": {schema.TypeString, "HARNESS_API_KEY", "", "API key for FirstGen resources."},
	"fme_admin_api_endpoint": {schema.TypeString, "FME_ADMIN_API_ENDPOINT", "",
		"Address of the Feature Management API. Left unset, it is /fme on the host of `endpoint`."},
	"max_retries": {schema.TypeInt, "HARNESS_MAX_RETRIES", "10",
		"How often a failed request is tried again. One that meets the rate limit gets three times as many tries."},
	"retry_wait_seconds": {schema.TypeFloat, "HARNESS_RETRY_WAIT_SECONDS", "0.5",
		"The wait before the first retry. Each later wait doubles, up to 20 times this."},
	"request_timeout_seconds": {schema.TypeFloat, "HARNESS_REQUEST_TIMEOUT_SECONDS", "60", "The time limit of one request."},
	"requests_per_minute": {schema.TypeInt, "HARNESS_REQUESTS_PER_MINUTE", "0",
		"An even pace for all requests. With 0 they are slowed only after Harness refuses one."},
}

func settingsSchema() map[string]*schema.Schema {
	attributes := map[string]*schema.Schema{}
	for name, s := range settingTable {
		doc := s.doc + " It can also be set with " + s.variable + "."
		if s.byDefault != "" {
			doc += " Defaults to " + s.byDefault + "."
		}
		attributes[name] = &schema.Schema{Type: s.kind, Optional: true, Description: doc, Sensitive: strings.HasSuffix(name, "_key")}
	}
	return attributes
}

// settingsReader takes each setting from the configuration, else the environment, else its default.
type settingsReader struct {
	data *schema.ResourceData
	errs []error
}

func (r *settingsReader) text(name string) string {
	var given string
	if value, isSet := r.data.GetOkExists(name); isSet { //nolint:staticcheck // nothing else tells 0 from unset in a provider block
		given = tree.Text(value, "")
	}
	s := settingTable[name]
	return cmp.Or(Trimmed(given), Trimmed(os.Getenv(s.variable)), s.byDefault)
}

// Trimmed drops what an editor saves around a value: line ends and a byte-order mark.
func Trimmed(text string) string { return strings.TrimSpace(strings.TrimPrefix(text, "\ufeff")) }

func (r *settingsReader) refuse(name, why string) {
	r.errs = append(r.errs, fmt.Errorf("`%s` (%s) %s", name, settingTable[name].variable, why))
}

func (r *settingsReader) number(name string, least float64) float64 {
	const most = 1e6
	number, err := strconv.ParseFloat(r.text(name), 64)
	if inRange := number >= least && number <= most; err != nil || !inRange {
		r.refuse(name, fmt.Sprintf("is %q, but must be a number from %v to %d", r.text(name), least, int(most)))
	}
	return number
}

func (r *settingsReader) seconds(name string) time.Duration {
	return time.Duration(r.number(name, 0.001) * float64(time.Second))
}

func (r *settingsReader) address(name string) string {
	text := strings.TrimRight(r.text(name), "/")
	parsed, err := url.Parse(text)
	if text != "" && (err != nil || parsed.Host == "" || parsed.Scheme != "https" && parsed.Scheme != "http" || strings.ContainsAny(text, "?#")) {
		r.refuse(name, "must be an address such as "+settingTable["endpoint"].byDefault)
	}
	return text
}

func (r *settingsReader) key(name string) string {
	key := r.text(name)
	if strings.ContainsFunc(key, unicode.IsSpace) || strings.ContainsFunc(key, unicode.IsControl) {
		r.refuse(name, "has a space or a line break inside it")
	}
	return key
}

func readSettings(d *schema.ResourceData) (Settings, error) {
	r := settingsReader{data: d}
	s := Settings{
		Endpoint:          r.address("endpoint"),
		FMEEndpoint:       r.address("fme_admin_api_endpoint"),
		AccountID:         r.text("account_id"),
		PlatformAPIKey:    r.key("platform_api_key"),
		APIKey:            r.key("api_key"),
		MaxRetries:        int(r.number("max_retries", 0)),
		RetryWait:         r.seconds("retry_wait_seconds"),
		RequestTimeout:    r.seconds("request_timeout_seconds"),
		RequestsPerMinute: int(r.number("requests_per_minute", 0)),
	}
	s.FMEEndpoint = cmp.Or(s.FMEEndpoint, strings.TrimSuffix(s.Endpoint, "/gateway")+"/fme")
	keyAccount := AccountOfKey(s.PlatformAPIKey)
	s.AccountID = cmp.Or(s.AccountID, keyAccount)
	if keyAccount != "" && keyAccount != s.AccountID {
		r.refuse("platform_api_key", fmt.Sprintf("belongs to account %s, not %s: use a key of that account", keyAccount, s.AccountID))
	}
	return s, errors.Join(r.errs...)
}

// AccountOfKey returns the account that a personal or service account token names, or "".
func AccountOfKey(key string) string {
	parts := strings.Split(Trimmed(key), ".")
	if len(parts) < 4 || parts[0] != "pat" && parts[0] != "sat" {
		return ""
	}
	return parts[1]
}
