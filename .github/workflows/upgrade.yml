name: Upgrade

on:
  schedule:
    - cron: "17 5 * * *"
  workflow_dispatch:
    inputs:
      accept-breaks:
        description: Go on though existing programs may break
        type: boolean

permissions:
  actions: write
  contents: write
  pull-requests: write

concurrency: upgrade

jobs:
  upgrade:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    defaults:
      run:
        shell: bash # naming it turns on pipefail
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/setup
      # A break fails the run, and the summary says which.
      - run: make -s upgrade VERSION=latest | tee "$RUNNER_TEMP/report.md" "$GITHUB_STEP_SUMMARY"
        env:
          ACCEPT_BREAKS: ${{ inputs.accept-breaks }}
      - run: make pull-request REPORT="$RUNNER_TEMP/report.md"
        env:
          GH_TOKEN: ${{ github.token }}
          GIT_AUTHOR_NAME: github-actions[bot]
          GIT_AUTHOR_EMAIL: 41898282+github-actions[bot]@users.noreply.github.com
          GIT_COMMITTER_NAME: github-actions[bot]
          GIT_COMMITTER_EMAIL: 41898282+github-actions[bot]@users.noreply.github.com
