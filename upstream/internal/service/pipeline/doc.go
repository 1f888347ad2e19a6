// Package pipeline declares pipelines, templates, input sets and triggers.
package pipeline
