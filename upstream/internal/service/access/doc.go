// Package access declares users, groups, service accounts, tokens, roles, resource groups and the IP allowlist.
package access
