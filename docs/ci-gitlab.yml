# Add to .gitlab-ci.yml. Set the variables ELENCHUS_REPOSITORY, ELENCHUS_COMMIT and ANTHROPIC_API_KEY.
elenchus:
  image: node:22
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  resource_group: elenchus-$CI_MERGE_REQUEST_IID
  variables:
    GIT_DEPTH: "0"
    BASE: origin/$CI_MERGE_REQUEST_TARGET_BRANCH_NAME
  # GitLab caches and uploads only from the checkout. The record and the reports are there only before and after the
  # review, for which a new file would be a change.
  cache:
    key: elenchus-$CI_MERGE_REQUEST_IID
    paths: [.elenchus-record]
    when: always
  before_script:
    - git clone --quiet "$ELENCHUS_REPOSITORY" /tmp/elenchus
    - (cd /tmp/elenchus && git checkout --quiet --detach "$ELENCHUS_COMMIT" && npm install --global "./$(npm pack --silent)")
    - npm install --global @anthropic-ai/claude-code@2.1.358
  script:
    - |
        if [ -n "$(git ls-files .elenchus-record)" ]; then echo "The branch holds a record of its own."; exit 2; fi
        git fetch --quiet origin "+refs/heads/$CI_MERGE_REQUEST_TARGET_BRANCH_NAME:refs/remotes/$BASE"
        work="$(mktemp -d)"
        export ELENCHUS_DATA_DIR="$work/record"
        if [ -d .elenchus-record ]; then mv .elenchus-record "$ELENCHUS_DATA_DIR"; fi
        elenchus doctor --root "$CI_PROJECT_DIR"
        elenchus config claude-code --root "$CI_PROJECT_DIR" --toolset core > "$work/mcp.json"
    - |
        # The agent starts outside the checkout, so that it loads none of the branch's settings, hooks or instructions.
        elenchus gate --base "$BASE" > /dev/null 2>&1 || elenchus prompt verify --base "$BASE" | (
          cd "$work" && claude --print --mcp-config mcp.json --strict-mcp-config \
            --tools Agent --allowedTools mcp__elenchus --permission-mode dontAsk --max-budget-usd 10
        ) || echo "The reviewer failed. The gate says what is missing."
    - |
        code=0
        elenchus gate --base "$BASE" || code=$?
        elenchus report --base "$BASE" --format gitlab > "$work/elenchus-quality.json" || true
        elenchus report --base "$BASE" --format html > "$work/elenchus.html" || true
        mv "$work"/elenchus* .
        mv "$ELENCHUS_DATA_DIR" .elenchus-record
        exit "$code"
  artifacts:
    when: always
    expose_as: Elenchus report
    paths: [elenchus.html]
    reports:
      codequality: elenchus-quality.json
