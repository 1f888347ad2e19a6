// Package access emulates the APIs for users, groups, roles, service accounts, tokens and the IP allowlist.
package access
