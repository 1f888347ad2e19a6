// Package access emulates the APIs for users, groups, roles, service accounts and tokens.
package access
