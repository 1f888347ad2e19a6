// Package compare tests upstream/ against an official release, on the emulator. Run it with make test-official.
//
// Each line of testdata/*.txt lists a known disagreement: a resource, a kind, a leaf, and the reason.
// The resource has no "harness_", and it and the leaf may hold "*". A leaf is "state.", "import.", "lookup." or
// "server." and a dotted path, or "error." and a step. The kinds are:
//
//	fix      a fault of the official provider that we mend, in one attribute
//	dropped  an input that the official provider does not send
//	unread   an attribute that the official provider does not read back
//	differs  anything else; the resource, or for a "lookup" leaf its lookup, then does not count as agreeing
package compare
