# Add to .gitlab-ci.yml, and set these variables, masked and not protected:
#   ELENCHUS_PACKAGE       The address of a release's elenchus-3.0.0.tgz, or git+https://HOST/elenchus.git#COMMIT
#   ANTHROPIC_API_KEY      For the reviewer
#   ELENCHUS_GITLAB_TOKEN  A project access token with the api scope, for the note. To share, it must be a Developer's.
#   ELENCHUS_KEY           Optional: the private key with which the job shares its reviews
elenchus:
  image: node:22
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  resource_group: elenchus-$CI_MERGE_REQUEST_IID
  variables:
    GIT_DEPTH: "0"
    ELENCHUS_ADVISORY: "false"
    ELENCHUS_SKIP_DRAFTS: "false"
    # Any headless agent, or "" to pass only on shared reviews. $$ leaves the variable for the shell.
    ELENCHUS_REVIEWER: >-
      npx -y @anthropic-ai/claude-code@2.1.358 --print --mcp-config "$$ELENCHUS_MCP_CONFIG" --strict-mcp-config
      --tools Agent --allowedTools mcp__elenchus --permission-mode dontAsk --max-budget-usd 10
  cache:
    key: elenchus-$CI_MERGE_REQUEST_IID
    paths: [.elenchus-record]
    when: always
    # Otherwise a Maintainer's pipeline gets a cache of its own, and the record splits.
    unprotect: true
  script:
    - npm install --global --install-links --no-audit --no-fund "$ELENCHUS_PACKAGE"
    - elenchus-ci gitlab
  artifacts:
    when: always
    expose_as: Elenchus report
    paths: [elenchus.html]
    reports:
      codequality: elenchus-quality.json

# A merge request shows Code Quality only as a difference from a report of its target branch. This is that report.
elenchus-baseline:
  image: node:22
  rules:
    - if: $CI_COMMIT_BRANCH && ($CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH || $CI_COMMIT_REF_PROTECTED == "true")
  variables:
    GIT_STRATEGY: none
  script:
    - echo '[]' > elenchus-quality.json
  artifacts:
    expire_in: never
    reports:
      codequality: elenchus-quality.json
