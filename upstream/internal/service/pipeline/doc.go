// Package pipeline declares pipelines, templates, input sets, triggers, and the webhooks that keep them in step with Git.
package pipeline
