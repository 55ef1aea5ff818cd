# An organisation's one copy. Put it in a repository that the others may use, as .github/workflows/elenchus-shared.yml,
# and name your copy of Elenchus in `uses`. Each repository then needs only ci-caller.yml, which sets the permissions.
name: Elenchus

on:
  workflow_call:
    inputs:
      advisory: { type: boolean, default: false }
      skip-drafts: { type: boolean, default: false }
    secrets:
      ANTHROPIC_API_KEY: { required: false }
      ELENCHUS_KEY: { required: false }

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
    steps:
      - uses: OWNER/elenchus@v3.0.0
        with:
          key: ${{ secrets.ELENCHUS_KEY }}
          workflow: ${{ github.workflow_ref }}
          advisory: ${{ inputs.advisory }}
          skip-drafts: ${{ inputs.skip-drafts }}
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
