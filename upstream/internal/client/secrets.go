package client

import (
	"context"
	"encoding/json"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

type secretsKey struct{}

// WithSecrets starts an operation, and names values that none of its messages may show.
func WithSecrets(ctx context.Context, secrets []string) context.Context {
	return context.WithValue(ctx, secretsKey{}, &secrets)
}

// AddSecret names one more, which the operation has come by on its way.
func AddSecret(ctx context.Context, secret string) {
	if secrets, ok := ctx.Value(secretsKey{}).(*[]string); ok {
		*secrets = append(*secrets, secret)
	}
}

// shortestSecret keeps a one-letter value from blanking half of a message.
const shortestSecret = 4

// Scrub hides the keys and the operation's secrets in a message, which may quote a server that quoted them.
func (c *Client) Scrub(ctx context.Context, message string) string {
	secrets := []string{c.Settings.PlatformAPIKey, c.Settings.APIKey}
	if own, ok := ctx.Value(secretsKey{}).(*[]string); ok {
		secrets = append(secrets, *own...)
	}
	var spellings []string
	for _, secret := range secrets {
		if secret = strings.TrimSpace(secret); len(secret) >= shortestSecret {
			spellings = append(spellings, spellingsOf(secret)...)
		}
	}
	// The longest goes first, because a password may hold the user's name.
	slices.SortFunc(spellings, func(a, b string) int { return len(b) - len(a) })
	var pairs []string
	for _, spelling := range spellings {
		pairs = append(pairs, spelling, "[secret]")
	}
	return strings.NewReplacer(pairs...).Replace(message)
}

// spellingsOf returns a text as it stands alone, in a URL, in JSON and in Go's quotes.
func spellingsOf(text string) []string {
	spellings := []string{text, url.PathEscape(text), url.QueryEscape(text)}
	inJSON, _ := marshal(text)
	inJSONForHTML, _ := json.Marshal(text)
	for _, quoted := range []string{string(inJSON), string(inJSONForHTML), strconv.Quote(text)} {
		spellings = append(spellings, quoted[1:len(quoted)-1])
	}
	return spellings
}
