// Package access declares users, groups, service accounts, tokens, roles and resource groups.
package access
