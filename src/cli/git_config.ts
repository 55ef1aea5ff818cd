// The settings and the hook with which an ordinary fetch and push carry the shared record.
import { FETCHED_REFS, OWN_REFS } from "../review/record/ref_names.ts";

const FETCH = `+${OWN_REFS}*:${FETCHED_REFS}*`;

/** `command` is how a shell starts Elenchus. Run twice, the script changes nothing more. */
export function gitSetup(command: readonly string[], remote: string): string {
  const elenchus = command.map(quoted).join(" ");
  return `#!/bin/sh
# Makes git fetch and git push carry Elenchus's shared record. In a clone, run: elenchus config git | sh
set -e
git remote get-url ${quoted(remote)} >/dev/null
# One remote carries the record. Two would overwrite and prune each other's copies.
git remote | while read -r other; do
  git config --unset-all "remote.$other.fetch" '^\\+${OWN_REFS}' || true
done
git config --add ${quoted(`remote.${remote}.fetch`)} '${FETCH}'

script="$(git rev-parse --git-common-dir)/elenchus-share"
cat > "$script" <<'END_OF_HOOK'
#!/bin/sh
# Shares this clone's reviews before its branch arrives, so that CI finds them. A failure holds up no push.
remote=${quoted(remote)}
[ "$1" = "$remote" ] || git remote get-url --push --all "$remote" 2>/dev/null | grep -qxF -- "$2" || exit 0

# A dry run shares nothing, and a push of the record needs no help. Only git's command line shows either.
pid=$PPID
while [ "\${pid:-0}" -gt 0 ]; do
  words=$(tr '\\0' ' ' < /proc/$pid/cmdline || ps -ww -o args= -p $pid)
  case "$words " in *" push "*)
    printf '%s\\n' "\${words#* push}" | grep -qE ' --dr| -[46dfquv]*n|${OWN_REFS}' && exit 0
    break
  esac
  pid=$(grep ^PPid: /proc/$pid/status || ps -o ppid= -p $pid)
  pid=\${pid##*[!0-9]}
done 2>/dev/null

for try in 1 2 3; do
  git fetch --quiet --no-tags --no-recurse-submodules --no-write-fetch-head "$remote" '${FETCH}' || continue
  stream=$(${elenchus} share) || break
  printf '%s\\n' "$stream" | git fast-import --quiet || continue
  [ -n "$(git for-each-ref ${OWN_REFS})" ] || exit 0
  git push --quiet --no-verify --no-follow-tags --no-recurse-submodules "$remote" '${OWN_REFS}*:${OWN_REFS}*' && exit 0
done
echo "elenchus: Your reviews were not shared." >&2
END_OF_HOOK

# The folder of hooks may serve other clones too, which have no such script.
hooks=$(git rev-parse --git-path hooks)
call='share="$(git rev-parse --git-common-dir)/elenchus-share"; [ ! -f "$share" ] || sh "$share" "$@" </dev/null'
# Husky writes that folder anew at each install, and runs the hooks of the one above.
case $hooks in *.husky/_) hooks=\${hooks%/_} ;; esac
mkdir -p "$hooks"
if [ ! -e "$hooks/pre-push" ]; then
  printf '#!/bin/sh\\n%s\\n' "$call" > "$hooks/pre-push"
  chmod +x "$hooks/pre-push"
elif ! grep -q elenchus-share "$hooks/pre-push"; then
  printf '%s is there already. Add this line near its top:\\n%s\\n' "$hooks/pre-push" "$call" >&2
  exit 1
fi
`;
}

function quoted(word: string): string {
  return /^[\w./=:@-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
