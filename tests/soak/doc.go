// Package soak holds the long tests with the real Pulumi engine. TestSoak takes a large stack through its life on an
// emulator that fails at random. TestModel makes random edits to a program and to Harness, and holds each run to what
// it showed. `make test` runs a few seeds, and `make soak` many.
package soak
