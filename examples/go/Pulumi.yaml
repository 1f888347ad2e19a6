name: starter-go
description: A project with a secret, a connector and a pipeline, in Go.
runtime: go
