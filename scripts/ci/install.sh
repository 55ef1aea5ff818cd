#!/usr/bin/env bash
# Installs the action's own version under the prefix $1: a release's package if the action was named by that release's
# tag, and otherwise one that is built here.
set -euo pipefail
cd "$(dirname "$0")/../.."

version="$(node -p 'require("./package.json").version')"
package="$RUNNER_TEMP/elenchus-$version.tgz"
url="$GITHUB_SERVER_URL/$ACTION_REPOSITORY/releases/download/v$version/elenchus-$version.tgz"

if [[ $ACTION_REF == "v$version" ]] && curl --fail --silent --show-error --location --retry 3 --output "$package" "$url"; then
  echo "Installing the package of release v$version."
else
  # A private repository's releases are out of reach of another repository's job.
  echo "Building Elenchus $version from the action's source."
  npm pack --silent --pack-destination "$RUNNER_TEMP" >/dev/null
fi
npm install --global --prefix "$1" --ignore-scripts --no-audit --no-fund "$package"
