import { checkGraph, checkOutline, checkUses } from "../support/graph.ts";

Deno.test("bash: the usual ways to name the script's folder", async () => {
  const idioms = [
    'source "$(dirname "$0")/../lib/a.sh"',
    '. "$(dirname -- "${BASH_SOURCE[0]}")"/../lib/a.sh',
    ". `dirname $0`/../lib/a.sh",
    'source "${BASH_SOURCE%/*}/../lib/a.sh" --quiet',
    'DIR="$( cd -P "$( dirname "${BASH_SOURCE[0]}" )/.." >/dev/null 2>&1 && pwd )"\n. "$DIR/lib/a.sh"',
    'readonly HERE=$(dirname "$(readlink -f "${BASH_SOURCE[0]:-$0}")")\nLIB=${LIB:-$HERE/../lib}\nf() { . $LIB/a.sh; }',
    '# shellcheck source=lib/a.sh\nsource "$1"',
    "[ -f lib/a.sh ] && builtin source lib/a.sh",
    'source "$(git rev-parse --show-toplevel)/lib/a.sh"',
  ];
  const scripts = Object.fromEntries(idioms.map((idiom, i) => [`bin/s${i}`, `#!/usr/bin/env bash\n${idiom}\n`]));
  await checkGraph(
    { ...scripts, "lib/a.sh": "", "bin/a.sh": "" },
    Object.keys(scripts).map((path) => `${path} -> lib/a.sh`),
  );
});

Deno.test("bash: an unknown or installed folder is the script's own, or else a single match", () =>
  checkGraph(
    {
      "src/run.sh": `
      PREFIX=/usr/share/tool
      . "$PREFIX/io.sh"
      . $root/log.sh
      . "$root/$libdir/core/net.sh"
      . "$root/$os/setup.sh"
      . "$plugin"
      . ./gone.sh`,
      "src/io.sh": "",
      "src/log.sh": "",
      "log.sh": "",
      "lib/core/net.sh": "",
      "mac/setup.sh": "",
      "src/linux/setup.sh": "",
    },
    [
      "src/io.sh",
      "src/log.sh",
      "lib/core/net.sh",
      "unresolved $root/$os/setup.sh",
      "unresolved $plugin",
      "unresolved ./gone.sh",
    ]
      .map((to) => `src/run.sh -> ${to}`),
  ));

Deno.test("bash: comments, strings, here-documents and files outside the project are no edges", () =>
  checkGraph({
    "a.sh": `
      # source b.sh
      echo "source b.sh"
      cat <<END
      source b.sh
      END
      find . b.sh
      . /etc/profile.d/b.sh
      . ~/b.sh
      source <(make env)`,
    "b.sh": "",
  }, []));

Deno.test("bash: a file that does not parse still gives what it sources", () =>
  checkGraph({ "a.sh": "case $x in\nif [[ ( ; then\nsource ./b.sh\n", "b.sh": "" }, ["a.sh -> b.sh"]));

Deno.test("bash: outline", () =>
  checkOutline("a.sh", "export MODE=1\nlog() {\n  local a=1\n}\nfunction net::get { :; }\n", [
    "variable MODE 1-1",
    "function log 2-4",
    "function net::get 5-5",
  ]));

Deno.test("bash: uses of a function", () =>
  checkUses(
    {
      "log.sh": "warn() { :; }",
      "a.sh": `. ./log.sh\nwarn hello\necho "warn"\nx="$(warn)"\nwarn-later\ntrap warn EXIT`,
      "b.sh": "warn",
    },
    "log.sh",
    "warn",
    ["a.sh:2", "a.sh:4", "a.sh:6"],
  ));

Deno.test("bash: uses of a function with a qualified name", () =>
  checkUses({ "net.sh": "net::get() { :; }", "a.sh": ". ./net.sh\nnet::get x\ndb::get y" }, "net.sh", "net::get", [
    "a.sh:2",
  ]));
