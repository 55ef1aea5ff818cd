# Copy to .github/workflows/elenchus-decisions.yml, and name your copy of Elenchus and its commit in `uses`.
# Keep it apart from the review's workflow: there, a comment would skip the required job, and GitHub counts that as a pass.
name: Elenchus decisions

on:
  issue_comment:
    types: [created]
  pull_request_review_comment:
    types: [created]

jobs:
  decide:
    if: startsWith(github.event.comment.body, '/elenchus')
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      actions: write
      pull-requests: read
    steps:
      - uses: OWNER/elenchus@COMMIT
