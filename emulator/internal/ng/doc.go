// Package ng emulates the core platform API: organizations, projects, secrets, connectors and their like.
package ng
