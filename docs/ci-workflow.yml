# Copy to .github/workflows/elenchus.yml, name your copy of Elenchus in `uses`, and make `review` a required check.
name: Elenchus

on:
  # `edited` covers a change of the base branch or of the acceptance criteria, and `merge_group` a merge queue.
  pull_request:
    types: [opened, synchronize, reopened, edited, ready_for_review]
  merge_group:
  issue_comment:
    types: [created]
  pull_request_review_comment:
    types: [created]

jobs:
  review:
    # GitHub counts a skipped job as a pass, so a comment's job must never bear the required check's name.
    name: ${{ github.event.comment && 'decision' || 'review' }}
    if: ${{ !github.event.comment || startsWith(github.event.comment.body, '/elenchus') }}
    # One job at a time and none dropped, so that each starts from the record of the one before.
    concurrency:
      group: elenchus-${{ github.event.pull_request.number || github.event.issue.number || github.ref }}
      queue: max
    runs-on: ubuntu-latest
    timeout-minutes: 45
    permissions:
      contents: read # `write`, if ELENCHUS_KEY is set
      pull-requests: write
      issues: read
      actions: write
    steps:
      - uses: OWNER/elenchus@v3.0.0
        with:
          key: ${{ secrets.ELENCHUS_KEY }}
          workflow: ${{ github.workflow_ref }}
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
