# Copy to .github/workflows/elenchus.yml. docs/ci.md explains the settings and each step.
name: Elenchus

on: pull_request

permissions:
  contents: read

concurrency:
  group: elenchus-${{ github.event.pull_request.number }}

defaults:
  run:
    shell: bash

jobs:
  review:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    permissions:
      actions: read
      contents: read
      security-events: write
    env:
      BASE: origin/${{ github.base_ref }}
      RECORD: elenchus-${{ github.event.pull_request.number }}
    steps:
      - uses: actions/checkout@v6
        with:
          ref: ${{ github.event.pull_request.head.sha }}
          fetch-depth: 0
          persist-credentials: false

      - uses: actions/setup-node@v6
        with:
          node-version: 22
          package-manager-cache: false

      - name: Install Elenchus and the agent
        working-directory: ${{ runner.temp }}
        env:
          SOURCE: ${{ vars.ELENCHUS_REPOSITORY }}
          REVISION: ${{ vars.ELENCHUS_COMMIT }}
        run: |
          git clone --quiet "$SOURCE" source
          cd source
          git checkout --quiet --detach "$REVISION"
          npx -y deno@2.9.6 task compile --out "$RUNNER_TEMP/bin"
          echo "$RUNNER_TEMP/bin" >> "$GITHUB_PATH"
          npm install --global @anthropic-ai/claude-code@2.1.358

      - name: Restore the record of earlier pushes
        uses: actions/cache/restore@v4
        with:
          path: ${{ runner.temp }}/elenchus-data
          key: ${{ env.RECORD }}-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: ${{ env.RECORD }}-

      - name: Lock the server to the checkout
        run: |
          export ELENCHUS_DATA_DIR="$RUNNER_TEMP/elenchus-data"
          echo "ELENCHUS_DATA_DIR=$ELENCHUS_DATA_DIR" >> "$GITHUB_ENV"
          elenchus doctor --root "$GITHUB_WORKSPACE"
          elenchus config claude-code --root "$GITHUB_WORKSPACE" > "$RUNNER_TEMP/mcp.json"

      # The agent starts outside the checkout, so that it loads none of the branch's settings, hooks or instructions.
      - name: Review
        id: review
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
        run: |
          mkdir -p "$RUNNER_TEMP/agent"
          cd "$RUNNER_TEMP/agent"
          claude --print "/mcp__elenchus__verify" \
            --append-system-prompt "Use workingDir $GITHUB_WORKSPACE and baseRef $BASE. If elenchus_get_project_history shows open findings, first take their session through elenchus_start_reverification. Nobody can answer questions. End every session." \
            --mcp-config "$RUNNER_TEMP/mcp.json" --strict-mcp-config \
            --tools Agent --allowedTools mcp__elenchus --permission-mode dontAsk \
            --max-budget-usd 10

      - name: Gate
        id: gate
        if: ${{ !cancelled() && steps.review.outcome != 'skipped' }}
        run: elenchus gate --base "$BASE"

      - name: Write the reports
        id: reports
        if: ${{ !cancelled() && steps.gate.outcome != 'skipped' }}
        run: |
          elenchus report >> "$GITHUB_STEP_SUMMARY"
          elenchus report --format html > "$RUNNER_TEMP/elenchus.html"
          elenchus report --format sarif --open-only > "$RUNNER_TEMP/elenchus.sarif"

      - name: Upload the SARIF
        if: ${{ !cancelled() && steps.reports.outcome == 'success' }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: ${{ runner.temp }}/elenchus.sarif
          category: elenchus
          ref: refs/pull/${{ github.event.pull_request.number }}/head
          sha: ${{ github.event.pull_request.head.sha }}

      - name: Upload the HTML
        if: ${{ !cancelled() && steps.reports.outcome == 'success' }}
        uses: actions/upload-artifact@v7
        with:
          name: elenchus-report
          path: ${{ runner.temp }}/elenchus.html

      - name: Save the record
        if: ${{ always() && steps.review.outcome != 'skipped' }}
        uses: actions/cache/save@v4
        with:
          path: ${{ runner.temp }}/elenchus-data
          key: ${{ env.RECORD }}-${{ github.run_id }}-${{ github.run_attempt }}
