# Plays a round whenever the entries change, commits it, and publishes the site on GitHub Pages.
# A pull request is only checked.
#
# Fill in WBW_WHEEL below, or else WBW_GIT and WBW_REV. In the repository's settings, under Pages,
# choose GitHub Actions as the source.
name: League

on:
  push:
    branches: [main]
    paths: ["entries/**", league.toml]
  pull_request:
    paths: ["entries/**", league.toml]
  workflow_dispatch:

env:
  # The address of wbw's wheel for x86-64 Linux, or its path in this repository.
  WBW_WHEEL: ""
  # Without a wheel: the address of wbw's git repository, and the commit or tag to compile.
  WBW_GIT: ""
  WBW_REV: ""

# Each round builds on the one before, so they take turns.
concurrency: league-${{ github.ref }}

permissions: {}

jobs:
  # This job runs strangers' code, so it has no secrets, and cannot write to the repository or the site.
  play:
    runs-on: ubuntu-24.04
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v5
        with:
          # The branch's tip, with any round that was committed while this one waited.
          ref: ${{ github.ref }}
          persist-credentials: false

      # Files are known by their hashes. Only info/attributes goes before an entry's .gitattributes.
      - name: Take each file as it was committed
        run: |
          mkdir -p .git/info
          echo '* -text -filter -ident -working-tree-encoding' > .git/info/attributes
          git ls-files -z | xargs -0 rm -rf --
          git checkout -- .

      - name: Install the sandbox
        run: |
          sudo apt-get update
          sudo apt-get install --yes bubblewrap
          # Ubuntu withholds the user namespaces that bubblewrap needs.
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0

      - name: Install wbw from its wheel
        if: env.WBW_WHEEL != ''
        run: pipx install "$WBW_WHEEL"

      - id: built
        if: env.WBW_WHEEL == ''
        uses: actions/cache@v5
        with:
          path: ~/.cargo/bin/wbw
          key: wbw-${{ env.WBW_GIT }}-${{ env.WBW_REV }}

      - name: Compile wbw
        if: env.WBW_WHEEL == '' && steps.built.outputs.cache-hit != 'true'
        run: |
          cargo install --locked wbw \
            --git "${WBW_GIT:?fill in this or WBW_WHEEL, at the top of the workflow}" \
            --rev "${WBW_REV:?fill this in, at the top of the workflow}"

      - name: Check the entries
        if: github.event_name == 'pull_request'
        run: wbw league . --check

      - name: Play a round
        if: github.event_name != 'pull_request'
        run: |
          wbw league .
          cat post.md >> "$GITHUB_STEP_SUMMARY"
          tar --create --file "$RUNNER_TEMP/record.tar" --exclude .wbw-lock --ignore-failed-read \
            rounds sources post.md

      - uses: actions/upload-artifact@v6
        if: github.event_name != 'pull_request'
        with:
          name: record
          path: ${{ runner.temp }}/record.tar

      - uses: actions/upload-pages-artifact@v5
        if: github.event_name != 'pull_request'
        with:
          path: site

  publish:
    needs: play
    if: github.event_name != 'pull_request'
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
        with:
          ref: ${{ github.ref }}

      - uses: actions/download-artifact@v7
        with:
          name: record
          path: ${{ runner.temp }}

      - name: Commit the round
        run: |
          mkdir -p .git/info
          echo '* -text -filter -ident -working-tree-encoding' > .git/info/attributes
          tar --extract --file "$RUNNER_TEMP/record.tar"
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          # Forced, since an entry's own .gitignore must not keep its files out of sources/.
          git add --force -- rounds post.md
          if [ -d sources ]; then git add --force -- sources; fi
          git diff --cached --quiet || git commit --message "Record a round"
          git push

      - id: pages
        uses: actions/deploy-pages@v5
