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
# Shares this clone's reviews, and with no other remote. A failure holds up no push: the next one makes up for it.
[ "$1" = ${quoted(remote)} ] || exit 0

# A dry run shares nothing, and a push of the record needs no help. Only git's command line shows either.
pid=$PPID
for step in 1 2 3 4; do
  words=$(ps -ww -o args= -p $pid 2>/dev/null) || break
  case \${words%% *} in git | */git)
    case "$words " in *" --dry-run "* | *" -n "* | *" -n"[a-z]* | *" -"[a-z]"n "* | *${OWN_REFS}*) exit 0 ;; esac
    break
  esac
  pid=$(ps -o ppid= -p $pid)
done

for try in 1 2 3; do
  git fetch --quiet --no-tags --no-recurse-submodules --no-write-fetch-head "$1" '${FETCH}' || break
  stream=$(${elenchus} share) || break
  printf '%s\\n' "$stream" | git fast-import --quiet || continue
  [ -n "$(git for-each-ref ${OWN_REFS})" ] || exit 0
  git push --quiet --no-verify --no-follow-tags --no-recurse-submodules "$1" '${OWN_REFS}*:${OWN_REFS}*' && exit 0
done
echo "elenchus: Your reviews were not shared." >&2
END_OF_HOOK

# The folder of hooks may serve other clones too, which have no such script.
hooks=$(git rev-parse --git-path hooks)
call='share="$(git rev-parse --git-common-dir)/elenchus-share"; [ ! -f "$share" ] || sh "$share" "$1" </dev/null'
mkdir -p "$hooks"
if [ ! -e "$hooks/pre-push" ]; then
  cat > "$hooks/pre-push" <<'END_OF_HOOK'
#!/bin/sh
# A push of the record itself would be rejected if this hook got there first. Lines below can still read the refs.
refs=$(cat)
case $refs in ${OWN_REFS}*) exit 0 ;; esac
exec <<END_OF_REFS
$refs
END_OF_REFS
END_OF_HOOK
  printf '%s\\n' "$call" >> "$hooks/pre-push"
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
