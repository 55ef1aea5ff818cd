#!/usr/bin/env bash
# Runs one step of action.yml. No file of the checkout may configure the runtime, and it may reach only GitHub's API.
api="${GITHUB_API_URL#*://}"
exec "$RUNNER_TEMP/elenchus/deno" run --no-config --no-lock --no-remote --no-npm --no-prompt \
  --allow-env --allow-net="${api%%/*}" --allow-run=elenchus \
  --allow-read="$RUNNER_TEMP,$GITHUB_EVENT_PATH" --allow-write="$RUNNER_TEMP,$GITHUB_OUTPUT" \
  "$(dirname "$0")/main.ts" "$@"
