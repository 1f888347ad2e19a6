package harness

import (
	"reflect"
	"strings"
	"testing"

	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

func TestTagsDivideAtTheFirstColon(t *testing.T) {
	got, err := TagMap.Encode([]any{"url:https://x:1", "bare", "チーム:ウェブ"})
	if want := (tree.Doc{"url": "https://x:1", "bare": "", "チーム": "ウェブ"}); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestATagKeyHasOneValue(t *testing.T) {
	if _, err := TagMap.Encode([]any{"env:a", "env:b"}); err == nil || !strings.Contains(err.Error(), `"env"`) {
		t.Errorf("got %v", err)
	}
}

func FuzzTags(f *testing.F) {
	for _, tag := range []string{"a:b:c", "a:", ":b", "a::", ":"} {
		f.Add(tag)
	}
	f.Fuzz(func(t *testing.T, tag string) {
		sent, _ := TagMap.Encode([]any{tag})
		back, _ := TagMap.Decode(sent)
		if again, _ := TagMap.Encode(back); !reflect.DeepEqual(again, sent) || !sameTag("tags.0", tag, tree.Texts(back, "")[0], nil) {
			t.Fatalf("%q comes back as %q", tag, back)
		}
	})
}
