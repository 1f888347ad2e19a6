version: "2"

linters:
  default: standard
  settings:
    staticcheck:
      # Declarations read as a small language.
      dot-import-whitelist:
        - github.com/pulumi/pulumi-harness/upstream/internal/engine
        - github.com/pulumi/pulumi-harness/upstream/internal/harness
  exclusions:
    presets: [std-error-handling]

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
