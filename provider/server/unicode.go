package server

import (
	"context"
	"slices"

	"golang.org/x/text/unicode/norm"
	"google.golang.org/protobuf/types/known/structpb"
)

// warnOfNormalising names the inputs that will not be sent as written. Terraform's values hold all text in Unicode's
// composed form, and nothing below the bridge can tell what it was.
func warnOfNormalising(ctx context.Context, inputs *structpb.Struct) {
	changes := func(text string) bool { return !norm.NFC.IsNormalString(text) }
	for path, value := range leaves(inputs) {
		if changes(path) || slices.ContainsFunc(textsIn(value), changes) {
			showWarning(ctx, "`"+path+"` is not in Unicode's composed form (NFC), and is sent in that form: a letter and a separate "+
				"accent become one character. If the exact bytes matter, as in a password, upload it as a file or encode it in base64.")
		}
	}
}
