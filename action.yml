name: Elenchus
description: Has a headless agent review a pull request under the Elenchus referee, comments on it, and gates it.
branding:
  icon: check-circle
  color: blue

inputs:
  reviewer:
    description: >-
      The shell command of a headless agent. It gets the prompt on stdin, and the server's configuration in the file
      that ELENCHUS_MCP_CONFIG names. Give it no shell or file tools.
    default: >-
      npx -y @anthropic-ai/claude-code@2.1.358 --print --mcp-config "$ELENCHUS_MCP_CONFIG" --strict-mcp-config
      --tools Agent --allowedTools mcp__elenchus --permission-mode dontAsk --max-budget-usd 10
  client:
    description: The format of that configuration, as a CLIENT of `elenchus config`.
    default: claude-code
  comment:
    description: Whether to post the summary and the inline comments.
    default: "true"
  sarif:
    description: Whether to upload the findings to code scanning.
    default: "false"
  workflow:
    description: The file name of the workflow that reviews, which a maintainer's decision runs again.
    default: elenchus.yml
  github-token:
    description: Reads and writes the comments. The reviewer never gets it.
    default: ${{ github.token }}
  bot-login:
    description: The user that github-token writes as.
    default: github-actions[bot]

outputs:
  exit-code:
    description: The gate's. 0 may merge, 1 is flawed, and 2 is not shown to be sound.
    value: ${{ steps.gate.outputs.exit-code }}

runs:
  using: composite
  steps:
    - uses: actions/setup-node@v6
      with:
        node-version: 22
        package-manager-cache: false

    - name: Install
      shell: bash
      working-directory: ${{ github.action_path }}
      run: |
        npm install --global --prefix "$RUNNER_TEMP/elenchus" "./$(npm pack --silent)"
        ln -sf "$(npx -y deno@2.9.6 eval 'console.log(Deno.execPath())')" "$RUNNER_TEMP/elenchus/deno"
        echo "$RUNNER_TEMP/elenchus/bin" >> "$GITHUB_PATH"

    - name: Read the event
      id: event
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/scripts/action/run.sh" event

    - name: Run the review again for a maintainer's decision
      if: steps.event.outputs.job == 'rerun'
      shell: bash
      env:
        GITHUB_TOKEN: ${{ inputs.github-token }}
        BOT_LOGIN: ${{ inputs.bot-login }}
        WORKFLOW: ${{ inputs.workflow }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action/run.sh" rerun

    - if: steps.event.outputs.job == 'review'
      uses: actions/checkout@v6
      with:
        ref: ${{ steps.event.outputs.head }}
        fetch-depth: 0
        persist-credentials: false

    - name: Restore the record of earlier pushes
      if: steps.event.outputs.job == 'review'
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/elenchus-data
        key: elenchus-${{ steps.event.outputs.number }}-${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: elenchus-${{ steps.event.outputs.number }}-

    - name: Lock the server to the checkout
      id: lock
      if: steps.event.outputs.job == 'review'
      shell: bash
      env:
        CLIENT: ${{ inputs.client }}
      run: |
        export ELENCHUS_DATA_DIR="$RUNNER_TEMP/elenchus-data"
        echo "ELENCHUS_DATA_DIR=$ELENCHUS_DATA_DIR" >> "$GITHUB_ENV"
        elenchus doctor --root "$GITHUB_WORKSPACE"
        elenchus config "$CLIENT" --root "$GITHUB_WORKSPACE" --toolset core > "$RUNNER_TEMP/elenchus-mcp"

    - name: Apply maintainers' decisions
      if: steps.lock.outcome == 'success'
      shell: bash
      env:
        GITHUB_TOKEN: ${{ inputs.github-token }}
        BOT_LOGIN: ${{ inputs.bot-login }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action/run.sh" decide

    # The agent starts outside the checkout, so that it loads none of the branch's settings, hooks or instructions.
    # If it fails, the gate says what is missing. stop-commands keeps the runner from obeying what it prints.
    - name: Review
      if: steps.lock.outcome == 'success'
      continue-on-error: true
      shell: bash
      env:
        BASE: ${{ steps.event.outputs.base }}
        REVIEWER: ${{ inputs.reviewer }}
        ELENCHUS_MCP_CONFIG: ${{ runner.temp }}/elenchus-mcp
      run: |
        if elenchus gate --base "$BASE" > /dev/null 2>&1; then
          echo "Earlier reviews cover this content, so the reviewer is not needed."
          exit 0
        fi
        prompt="$(elenchus prompt verify --base "$BASE") Nobody can answer questions. End the session."
        cd "$(mktemp -d)"
        token="$(openssl rand -hex 16)"
        echo "::stop-commands::$token"
        trap 'printf "\n::%s::\n" "$token"' EXIT
        bash -c "$REVIEWER" <<< "$prompt" 2>&1

    - name: Apply decisions on what the review raised, and those made meanwhile
      if: steps.lock.outcome == 'success'
      shell: bash
      env:
        GITHUB_TOKEN: ${{ inputs.github-token }}
        BOT_LOGIN: ${{ inputs.bot-login }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action/run.sh" decide

    - name: Save the record
      if: always() && steps.lock.outcome == 'success'
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/elenchus-data
        key: elenchus-${{ steps.event.outputs.number }}-${{ github.run_id }}-${{ github.run_attempt }}

    # Only the gate decides the job. A fork's token cannot comment, and not every repository has code scanning.
    - name: Comment
      if: steps.lock.outcome == 'success' && inputs.comment == 'true' && github.event_name != 'merge_group'
      continue-on-error: true
      shell: bash
      env:
        GITHUB_TOKEN: ${{ inputs.github-token }}
        BOT_LOGIN: ${{ inputs.bot-login }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action/run.sh" comment

    - name: Write the reports
      id: reports
      if: steps.lock.outcome == 'success'
      continue-on-error: true
      shell: bash
      env:
        BASE: ${{ steps.event.outputs.base }}
      run: |
        elenchus report --base "$BASE" >> "$GITHUB_STEP_SUMMARY"
        elenchus report --base "$BASE" --format html > "$RUNNER_TEMP/elenchus.html"
        elenchus report --base "$BASE" --format sarif --open-only --stable-rules > "$RUNNER_TEMP/elenchus.sarif"

    - name: Upload the HTML
      if: steps.reports.outcome == 'success'
      continue-on-error: true
      uses: actions/upload-artifact@v7
      with:
        name: elenchus-report
        path: ${{ runner.temp }}/elenchus.html
        overwrite: true

    - name: Upload the SARIF
      if: steps.reports.outcome == 'success' && inputs.sarif == 'true' && github.event_name != 'merge_group'
      continue-on-error: true
      uses: github/codeql-action/upload-sarif@v4
      with:
        sarif_file: ${{ runner.temp }}/elenchus.sarif
        category: elenchus
        ref: refs/pull/${{ steps.event.outputs.number }}/head
        sha: ${{ steps.event.outputs.head }}

    - name: Gate
      id: gate
      if: steps.lock.outcome == 'success'
      shell: bash
      env:
        BASE: ${{ steps.event.outputs.base }}
      run: |
        token="$(openssl rand -hex 16)"
        echo "::stop-commands::$token"
        code=0
        elenchus gate --base "$BASE" 2>&1 || code=$?
        echo "::$token::"
        echo "exit-code=$code" >> "$GITHUB_OUTPUT"
        exit "$code"
