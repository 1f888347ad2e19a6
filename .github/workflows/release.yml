name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml

  release:
    needs: test
    runs-on: ubuntu-latest
    timeout-minutes: 90
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/setup
      - run: make release
        env:
          TAG: ${{ github.ref_name }}
          GH_TOKEN: ${{ github.token }}

  # One job for each registry, so that either can be run again alone.
  npm:
    needs: release
    if: vars.NPM_NAME != ''
    runs-on: ubuntu-latest
    env:
      HAS_TOKEN: ${{ secrets.NPM_TOKEN != '' }}
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/setup
      - run: make publish-npm
        if: env.HAS_TOKEN == 'true'
        env:
          NPM_NAME: ${{ vars.NPM_NAME }}
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}

  pypi:
    needs: release
    if: vars.PYPI_NAME != ''
    runs-on: ubuntu-latest
    env:
      HAS_TOKEN: ${{ secrets.PYPI_TOKEN != '' }}
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/setup
      - run: make publish-pypi
        if: env.HAS_TOKEN == 'true'
        env:
          PYPI_NAME: ${{ vars.PYPI_NAME }}
          TWINE_USERNAME: __token__
          TWINE_PASSWORD: ${{ secrets.PYPI_TOKEN }}
