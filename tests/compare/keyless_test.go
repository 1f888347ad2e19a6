package compare

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/pulumi/pulumi-harness/emulator"
)

const keyHeader = "X-Api-Key"

// supplyingKey adds the API key to the requests that come without one on a listed route.
func (c *comparison) supplyingKey(server http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for _, e := range c.ofKind(keyless) {
			if r.Header.Get(keyHeader) == "" && matches(e.leaf, "route."+strings.TrimPrefix(r.URL.Path, "/gateway")) {
				r.Header.Set(keyHeader, emulator.PlatformAPIKey)
				c.use(e)
			}
		}
		server.ServeHTTP(w, r)
	})
}

func TestTheKeyIsSuppliedOnListedRoutesOnly(t *testing.T) {
	server, err := emulator.New(emulator.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []struct {
		path, key string
		status    int
		used      bool
	}{
		{"providers", "", http.StatusOK, true},
		{"providers", emulator.PlatformAPIKey, http.StatusOK, false},
		{"providers", "wrong", http.StatusUnauthorized, false},
		{"modules", "", http.StatusUnauthorized, false},
	} {
		c := listOf(t, "a keyless route./iacm/api/providers*").comparisonOf("a")
		request, reply := httptest.NewRequest(http.MethodGet, "/gateway/iacm/api/"+want.path, nil), httptest.NewRecorder()
		request.Header.Set("Harness-Account", emulator.AccountID)
		request.Header.Set(keyHeader, want.key)
		c.supplyingKey(server).ServeHTTP(reply, request)
		if used := c.hasUsed(c.listed[0]); reply.Code != want.status || used != want.used {
			t.Errorf("got %d and used: %t, want %+v", reply.Code, used, want)
		}
	}
}
