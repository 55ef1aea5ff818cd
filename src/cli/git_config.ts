// The settings and the hook with which an ordinary fetch and push carry the shared record.
import { FETCHED_REFS, OWN_REFS } from "../review/record/ref_names.ts";

const FETCH = `+${OWN_REFS}*:${FETCHED_REFS}*`;
/** The folder of hooks may serve other clones too, which have no such script. */
const CALL = 'share="$(git rev-parse --git-common-dir)/elenchus-share"; [ ! -f "$share" ] || sh "$share"';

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
# Shares this clone's reviews, and with no other remote. Git tells no hook that a push is a dry run, but only a real one
# goes on to write the remote's branches here. So pre-push leaves a hook that waits for that, and then removes itself.
remote=${quoted(remote)}
hook="$(git rev-parse --git-path hooks)/reference-transaction"
case $1 in
  --now) ;;
  --written)
    read -r _ new ref
    [ "$2" = committed ] && [ -f "$0.before" ] && [ ! -e "$(git rev-parse --git-path packed-refs).lock" ] || exit 0
    case $new:$ref in *[!0]*:refs/remotes/"$remote"/*) ;; *) exit 0 ;; esac
    # Beside the packing of refs, which holds that lock, only a push writes a branch that has not moved.
    grep -qxF "$new $ref" "$0.before" || [ "$(git log -g -1 --format=%gs "$ref" 2>/dev/null)" = "update by push" ] || exit 0
    rm -f "$hook" "$0.before" ;;
  "$remote")
    waiting='#!/bin/sh
${CALL} --written "$1"; exit 0'
    [ -e "$hook" ] || { echo "$waiting" > "$hook" && chmod +x "$hook"; }
    if [ "$(cat "$hook")" = "$waiting" ] && git config --get-all "remote.$remote.fetch" | grep -qF 'refs/heads/*'; then
      git for-each-ref --format='%(objectname) %(refname)' "refs/remotes/$remote" > "$0.before"
    else
      echo "elenchus: In this clone, share your reviews with: sh \\"$0\\" --now" >&2
    fi
    exit 0 ;;
  *) exit 0 ;;
esac

for try in 1 2 3; do
  git fetch --quiet --no-tags --no-recurse-submodules --no-write-fetch-head "$remote" '${FETCH}' || break
  stream=$(${elenchus} share) || break
  printf '%s\\n' "$stream" | git fast-import --quiet || continue
  [ -n "$(git for-each-ref ${OWN_REFS})" ] || exit 0
  git push --quiet --no-verify --no-follow-tags --no-recurse-submodules "$remote" '${OWN_REFS}*:${OWN_REFS}*' && exit 0
done
echo "elenchus: Your reviews were not shared." >&2
END_OF_HOOK

hooks=$(git rev-parse --git-path hooks)
call='${CALL} "$1" </dev/null'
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
