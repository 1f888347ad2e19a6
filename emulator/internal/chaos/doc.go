// Package chaos emulates the Chaos Engineering and service discovery APIs.
package chaos
