# Copy to .github/workflows/elenchus.yml, name your copy of ci-reusable.yml, and make `elenchus / review` a required check.
name: Elenchus
on:
  pull_request: { types: [opened, synchronize, reopened, edited, ready_for_review] }
  merge_group:
  issue_comment: { types: [created] }
  pull_request_review_comment: { types: [created] }
jobs:
  elenchus:
    uses: ORGANISATION/workflows/.github/workflows/elenchus-shared.yml@main
    # contents: write, if ELENCHUS_KEY is set
    permissions: { contents: read, pull-requests: write, issues: read, actions: write }
    secrets: inherit
