# Run the quick tests on three systems, and publish the site on GitHub Pages.
# In a fork, enable workflows under Actions, and choose Settings > Pages > Source: GitHub Actions.
name: Test and publish

on:
  push:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: astral-sh/setup-uv@v7
        with:
          python-version: "3.11"
      - run: uv run pytest

  build:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: astral-sh/setup-uv@v7
        with:
          python-version: "3.11"
      - name: Install the pinned versions, so that a course's site still builds next year
        run: |
          uv venv
          uv pip install --constraints .ci/pins.txt --editable '.[teach]' --group site
      - run: uv run --no-sync mkdocs build --strict
      - name: Refuse a site whose exercises would not run
        run: test -f site/assets/runtime/credalnb.zip
      - uses: actions/upload-pages-artifact@v4
        with:
          path: site

  publish:
    needs: build
    if: github.event_name != 'pull_request' && github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
