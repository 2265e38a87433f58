# For a tag such as v1.2.0: puts the site on GitHub Pages, and attaches the Windows zip and the
# wheel to the tag's release. It has never run. CONTRIBUTING.md has the settings that it needs.
name: Publish

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

concurrency: publish

jobs:
  build:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Check that the tag is the version in pyproject.toml
        run: grep --fixed-strings --line-regexp "version = \"${GITHUB_REF_NAME#v}\"" pyproject.toml
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          package-manager-cache: false
      - uses: mamba-org/setup-micromamba@v2
      - name: Build the site
        run: scripts/build-site site --program-url "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/latest"
      - name: Build the zip and the wheel
        run: |
          scripts/build-windows dist
          .venv/bin/python -m pip wheel --no-deps --wheel-dir dist .
      - uses: actions/upload-pages-artifact@v4
        with:
          path: site
      - uses: actions/upload-artifact@v4
        with:
          name: downloads
          path: dist
          if-no-files-found: error

  release:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: downloads
      - name: Attach them to the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" ./*.zip ./*.whl --clobber

  site:
    # The site links to the release.
    needs: release
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - id: pages
        uses: actions/configure-pages@v5
      - name: Check that no other page can read the site's data
        env:
          ADDRESS: ${{ steps.pages.outputs.base_url }}
          NOTHING_ELSE_AT: ${{ vars.NOTHING_ELSE_AT }}
        run: python3 -m scripts.building.site_origin "$ADDRESS" "$GITHUB_REPOSITORY" "$NOTHING_ELSE_AT"
      - id: deployment
        uses: actions/deploy-pages@v4
