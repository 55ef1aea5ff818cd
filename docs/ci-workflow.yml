# Copy to .github/workflows/elenchus.yml, and name your copy of Elenchus and its commit in `uses`.
name: Elenchus

on:
  # `edited` covers a change of the base branch, and `merge_group` a merge queue.
  pull_request:
    types: [opened, synchronize, reopened, edited]
  merge_group:

# One run at a time, and none cancelled, so that each starts from the record of the one before.
concurrency:
  group: elenchus-${{ github.event.pull_request.number || github.ref }}

jobs:
  review:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    permissions:
      contents: read
      pull-requests: write
    steps:
      - uses: OWNER/elenchus@COMMIT
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
