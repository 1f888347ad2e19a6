// Package soak takes a large stack through its life with the real Pulumi engine, on an emulator that fails at random.
// `make test` runs one small seed, and `make soak` ten full ones.
package soak
