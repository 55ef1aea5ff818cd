name: Elenchus
description: Has a headless agent review a pull request under the Elenchus referee, comments on it, and gates it.
branding:
  icon: check-circle
  color: blue

inputs:
  reviewer:
    description: >-
      The shell command of a headless agent. It gets the prompt on stdin, and the server's configuration in the file
      that ELENCHUS_MCP_CONFIG names. Give it no shell or file tools. If it is empty, no model is called, and only
      shared reviews open the gate.
    default: >-
      npx -y @anthropic-ai/claude-code@2.1.358 --print --mcp-config "$ELENCHUS_MCP_CONFIG" --strict-mcp-config
      --tools Agent --allowedTools mcp__elenchus --permission-mode dontAsk --max-budget-usd 10
  client:
    description: The format of that configuration, as a CLIENT of `elenchus config`.
    default: claude-code
  key:
    description: >-
      A private key from `elenchus key --new`, with which the job shares its reviews and maintainers' decisions. The
      job then needs `contents: write`. Neither the reviewer nor the cache gets it.
    default: ""
  advisory:
    description: Whether the job passes whatever the gate says. The comments and the output still say it.
    default: "false"
  skip-drafts:
    description: Whether to call no model for a draft. Its gate stays closed until it is ready and reviewed.
    default: "false"
  comment:
    description: Whether to post the summary and the inline comments.
    default: "true"
  sarif:
    description: Whether to upload the findings to code scanning.
    default: "false"
  workflow:
    description: The workflow that reviews, which a maintainer's decision runs again. A file name or a `github.workflow_ref`.
    default: elenchus.yml
  github-token:
    description: Reads and writes the comments and the shared record. The reviewer never gets it.
    default: ${{ github.token }}
  bot-login:
    description: The user that github-token writes as.
    default: github-actions[bot]

outputs:
  exit-code:
    description: The gate's. 0 may merge, 1 is flawed, and 2 is not shown to be sound.
    value: ${{ steps.gate.outputs.exit-code }}

# Only the last step fails a review's job. It always runs, and passes nothing if a step that it relies on has failed.
runs:
  using: composite
  steps:
    - uses: actions/setup-node@v6
      continue-on-error: true
      with:
        node-version: 22
        package-manager-cache: false

    - name: Install
      continue-on-error: true
      shell: bash
      env:
        ACTION_REPOSITORY: ${{ github.action_repository }}
        ACTION_REF: ${{ github.action_ref }}
      run: |
        bash "$GITHUB_ACTION_PATH/scripts/ci/install.sh" "$RUNNER_TEMP/elenchus"
        echo "$RUNNER_TEMP/elenchus/bin" >> "$GITHUB_PATH"

    - name: Read the event
      id: event
      continue-on-error: true
      shell: bash
      env:
        ELENCHUS_ADVISORY: ${{ inputs.advisory }}
        ELENCHUS_COMMENT: ${{ inputs.comment }}
        ELENCHUS_SARIF: ${{ inputs.sarif }}
        ELENCHUS_SKIP_DRAFTS: ${{ inputs.skip-drafts }}
        ELENCHUS_BOT_LOGIN: ${{ inputs.bot-login }}
        ELENCHUS_WORKFLOW: ${{ inputs.workflow }}
        ELENCHUS_CLIENT: ${{ inputs.client }}
      run: elenchus-ci github event

    - name: Run the review again for a maintainer's decision
      if: steps.event.outputs.job == 'rerun'
      shell: bash
      env:
        ELENCHUS_GITHUB_TOKEN: ${{ inputs.github-token }}
      run: elenchus-ci github rerun

    - name: Withdraw the last summary
      if: steps.event.outputs.job == 'review'
      continue-on-error: true
      shell: bash
      env:
        ELENCHUS_GITHUB_TOKEN: ${{ inputs.github-token }}
      run: elenchus-ci github withdraw

    - id: checkout
      if: steps.event.outputs.job == 'review'
      continue-on-error: true
      uses: actions/checkout@v6
      with:
        ref: ${{ steps.event.outputs.head }}
        fetch-depth: 0
        persist-credentials: false

    - name: Restore the record of earlier pushes
      id: restore
      if: steps.checkout.outcome == 'success'
      continue-on-error: true
      uses: actions/cache/restore@v5
      with:
        path: .git/elenchus-record
        key: elenchus-${{ steps.event.outputs.number }}-${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: elenchus-${{ steps.event.outputs.number }}-

    - name: Lock the server, and fetch the shared record, the criteria and the decisions
      id: prepare
      if: steps.restore.outcome == 'success'
      continue-on-error: true
      shell: bash
      env:
        ELENCHUS_GITHUB_TOKEN: ${{ inputs.github-token }}
        ELENCHUS_KEY: ${{ inputs.key }}
      run: elenchus-ci github prepare

    - name: Review
      if: steps.prepare.outcome == 'success'
      continue-on-error: true
      shell: bash
      env:
        ELENCHUS_REVIEWER: ${{ inputs.reviewer }}
      run: elenchus-ci github review

    - name: Share, report and comment
      id: conclude
      if: steps.event.outputs.job == 'review'
      continue-on-error: true
      shell: bash
      env:
        ELENCHUS_GITHUB_TOKEN: ${{ inputs.github-token }}
        ELENCHUS_KEY: ${{ inputs.key }}
      run: elenchus-ci github conclude

    - name: Save the record
      if: always() && steps.restore.outcome == 'success'
      continue-on-error: true
      uses: actions/cache/save@v5
      with:
        path: .git/elenchus-record
        key: elenchus-${{ steps.event.outputs.number }}-${{ github.run_id }}-${{ github.run_attempt }}

    - name: Upload the HTML
      if: steps.conclude.outputs.html != ''
      continue-on-error: true
      uses: actions/upload-artifact@v7
      with:
        name: elenchus-report
        path: ${{ steps.conclude.outputs.html }}
        overwrite: true

    - name: Upload the SARIF
      if: steps.conclude.outputs.sarif != '' && github.event_name != 'merge_group'
      continue-on-error: true
      uses: github/codeql-action/upload-sarif@v4
      with:
        sarif_file: ${{ steps.conclude.outputs.sarif }}
        category: elenchus
        ref: refs/pull/${{ steps.event.outputs.number }}/head
        sha: ${{ steps.event.outputs.head }}

    - name: Gate
      id: gate
      if: always() && steps.event.outputs.job != 'rerun' && steps.event.outputs.job != 'none'
      shell: bash
      env:
        HAS_STARTED: ${{ steps.event.outcome == 'success' }}
        IS_ADVISORY: ${{ inputs.advisory == 'true' }}
      run: |
        code=2
        if [[ $HAS_STARTED == true ]]; then
          elenchus-ci github gate && code=0 || code=$?
        else
          echo "::error::Elenchus did not start, so nothing was checked. The steps above say why."
        fi
        echo "exit-code=$code" >> "$GITHUB_OUTPUT"
        [[ $IS_ADVISORY == true ]] || exit "$code"
