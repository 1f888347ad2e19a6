// Package usage says which objects use which others, and serves Harness's record of that.
package usage
