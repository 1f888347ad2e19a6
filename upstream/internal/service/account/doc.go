// Package account declares organizations, projects and what is set for a whole account.
package account
