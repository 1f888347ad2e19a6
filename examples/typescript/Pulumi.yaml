name: starter-typescript
description: A project with a secret, a connector and a pipeline, in TypeScript.
runtime: nodejs
