// Package pipeline emulates the APIs for pipelines, input sets, templates and triggers.
package pipeline
