# Runs the tests on every change. A tag such as v1.2.3 also publishes the packages and the site.
name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - name: Install what the micromamba action needs
        run: apt-get update && apt-get install --yes --no-install-recommends bzip2 ca-certificates
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run

  package:
    if: github.ref_type == 'tag'
    needs: test
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - name: Check that the tag is the program's version
        run: grep --fixed-strings "project(scree VERSION ${GITHUB_REF_NAME#v} " CMakeLists.txt
      - name: Install what the micromamba action needs
        run: apt-get update && apt-get install --yes --no-install-recommends bzip2 ca-certificates
      - uses: mamba-org/setup-micromamba@v2
      - name: Make the packages, and test them
        run: scripts/test ports
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: dist/scree*
          if-no-files-found: error
      - uses: actions/upload-pages-artifact@v3
        with:
          path: dist/web

  release:
    needs: package
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: packages
          path: dist
      - name: Publish the packages, with the changelog's first section
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          awk '/^## / { ++section; next } section == 1' CHANGELOG.md |
            gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --title "Scree ${GITHUB_REF_NAME#v}" --notes-file -

  site:
    needs: package
    runs-on: ubuntu-24.04
    permissions:
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
