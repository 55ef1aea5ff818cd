// What the gate must say, worked out from a whole history each time, with nothing from src.
//
// Content is `{path: text}`, in which no two lines of code are the same, so a finding is known by its line.
// `now` is `{content, head, base, tip}`: the disk, the last commit, the merge base, and the tip of the base branch.
// The record lists, oldest first, what reviewers and people did. It has no branch, folder, `resume` or `prune`:
//
//   {kind: "review", content, base, tip, ended}      An audit has no base.
//   {kind: "claim", code, definition, severity, content, base, upheld, preExisting}
//   {kind: "closure", code, definition, cited, content, grade, isFix}      Only a lowering has a grade.
//   {kind: "accept" | "dismiss" | "reopen", code, severity}
//
// The rules leave some room, as in how much of an edit belongs to a fix. There `strict` takes the reading that holds
// a change up, and the gate may follow either.

const GRADES = ["LOW", "MEDIUM", "HIGH", "CRITICAL"];
const SETTINGS = ".elenchus.json";
const KEYS = ["failOn", "trust"];

const atLeast = (grade, least) => GRADES.indexOf(grade) >= GRADES.indexOf(least);
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** The exit codes that the gate may give, the code on which it must or may block, and whether it must ask for a Critic. */
export function expected(record, now) {
  const [lenient, strict] = [false, true].map((strict) => ruling(record, now, strict));
  const exitCodes = [0, 2, 1];
  return {
    exitCodes: exitCodes.slice(exitCodes.indexOf(lenient.exitCode), exitCodes.indexOf(strict.exitCode) + 1),
    mustBlock: lenient.blocking,
    mayBlock: strict.blocking,
    awaitsCritic: lenient.awaitsCritic,
  };
}

function ruling(record, now, strict) {
  const { content, head, base, tip } = now;
  const mendsSettings = !settingsOf(tip) && settingsOf(content);
  const policy = settingsOf(mendsSettings ? {} : tip);
  const breaksSettings = content[SETTINGS] !== base[SETTINGS] && !settingsOf(content);
  if (!policy) return { exitCode: strict ? 1 : 2, blocking: strict ? claimedCode(record) : [] };

  const blockingIn = (content) =>
    claimedCode(record).filter((code) => blocks(record, code, { content, base }, policy, strict));
  const blocking = blockingIn(content);
  const awaitsCritic = claimedCode(record).some((code) => awaits(record, code, now, policy, strict));
  const isHeld = breaksSettings || awaitsCritic || blockingIn(head).length > 0 || !isRead(record, now, strict);
  return { exitCode: blocking.length > 0 ? 1 : isHeld ? 2 : 0, blocking, awaitsCritic };
}

/** Undefined if they are invalid. */
function settingsOf(content) {
  const settings = JSON.parse(content[SETTINGS] ?? "{}");
  return Object.keys(settings).every((key) => KEYS.includes(key)) ? { failOn: "HIGH", ...settings } : undefined;
}

function claimedCode(record) {
  return [...new Set(record.filter(({ kind }) => kind === "claim").map(({ code }) => code))].sort();
}

function entriesOn(record, code, ...kinds) {
  return record.filter((entry) => entry.code === code && kinds.includes(entry.kind));
}

// Findings

function blocks(record, code, { content, base }, policy, strict) {
  const grade = has(content, code) && gradeIn(record, code, content, strict);
  if (!grade || !atLeast(grade, policy.failOn)) return false;

  const decision = entriesOn(record, code, "accept", "dismiss", "reopen").at(-1);
  if (decision && decision.kind !== "reopen" && atLeast(decision.severity, grade)) return false;

  // A change that takes away the grounds of a closure is what makes the finding stand, so it is not excused.
  const gradeInBase = has(base, code) && gradeIn(record, code, base, !strict);
  const isOlder = gradeInBase && atLeast(gradeInBase, grade);
  const claims = entriesOn(record, code, "claim");
  if (!isOlder) return true;
  if (strict && pathOf(content, code) !== pathOf(base, code)) return true;
  // The base may have gained the same flaw after this change brought it in.
  const bringing = record.filter((entry) => entry.base && has(entry.content, code) && !has(entry.base, code));
  return (strict ? [...claims, ...bringing] : claims.slice(-1)).some((claim) =>
    isAbout(claim, { content, base }, strict)
  );
}

/** Undefined if a closure leaves nothing of the finding there. */
function gradeIn(record, code, content, strict) {
  const claims = entriesOn(record, code, "claim");
  const { severity } = claims[0];
  if (!strict && !atLeast(severity, "HIGH") && !claims.some(({ upheld }) => upheld)) return undefined;

  const holding = [];
  for (const closure of record.filter((entry) => entry.kind === "closure" && speaksOf(entry, claims[0], strict))) {
    const later = claims.filter((claim) => claim.upheld && record.indexOf(claim) > record.indexOf(closure));
    const isOverruled = later.some((claim) => hasGrounds(record, closure, claim.content, !strict));
    if (!isOverruled && hasGrounds(record, closure, content, strict)) holding.push(closure);
  }
  return holding.length > 0 ? holding.at(-1).grade : severity;
}

/** A flaw that was rewritten and upheld again may be one finding, so a closure on its guard may hold for each version. */
function speaksOf(closure, { code, definition }, strict) {
  return closure.code === code || (!strict && closure.definition === definition && has(closure.content, closure.code));
}

/** A fix is at least the line that the Critic relied on, and at most every edit to its file since any earlier review. */
function hasGrounds(record, closure, content, strict) {
  if (!has(content, closure.cited)) return false;
  if (!strict || !closure.isFix) return true;
  const fixed = fileWith(closure.content, closure.definition);
  for (const earlier of record.slice(0, record.indexOf(closure)).filter((entry) => entry.content)) {
    const { added, removed } = edit(fileWith(earlier.content, closure.definition), fixed);
    if (!added.every((line) => has(content, line)) || removed.some((line) => has(content, line))) return false;
  }
  return true;
}

/** Whether the claim was made about this change, and not about other content that has the same code. */
function isAbout(claim, { content, base }, strict) {
  const isAsSeen = Object.keys(claim.content).every((path) =>
    path === "go.sum" || claim.content[path] === content[path]
  );
  if (strict && isAsSeen) return changedPaths(base, content).length > 0;
  if (!claim.base || claim.preExisting) return false;
  if (strict) return changedPaths(claim.base, claim.content).some((path) => content[path] !== base[path]);
  const then = edit(fileWith(claim.base, claim.definition), fileWith(claim.content, claim.definition));
  const now = edit(fileWith(base, claim.definition), fileWith(content, claim.definition));
  const isStillMade = ["added", "removed"].every((side) => then[side].every((line) => now[side].includes(line)));
  return then.added.length + then.removed.length > 0 && isStillMade;
}

function awaits(record, code, { content, base }, policy, strict) {
  const claims = entriesOn(record, code, "claim");
  const { definition, severity } = claims[0];
  if (has(content, code)) return false;

  if (strict) {
    if (fileWith(content, definition, true) === fileWith(base, definition, true)) return false;
    // Every review of a change brings it before the Critic, who either closes it or upholds it on the new code.
    return !record.slice(record.indexOf(claims.at(-1))).some((review) =>
      review.ended && review.base && same(review.content, content) && same(review.base, base)
    );
  }
  if (!bodyOf(content, definition) || same(bodyOf(base, definition), bodyOf(content, definition))) return false;
  // Once neither its file nor the line above it is left, content cannot tell its definition from a namesake.
  const isLost = ({ content: then }) => {
    const lines = fileWith(then, definition);
    return !(pathOf(then, code) in { ...base, ...content }) && !has(content, lines[lines.indexOf(code) - 1]);
  };
  if (!has(base, code) && claims.every(isLost)) return false;
  const isChecked = record.some((entry) =>
    entry.kind === "closure" && entry.definition === definition && has(content, entry.cited)
  );
  const isRaisedAnew = record.some((entry) => entry.definition === definition && has(content, entry.code));
  const isFalse = entriesOn(record, code, "accept", "dismiss", "reopen").at(-1)?.kind === "dismiss";
  return !isChecked && !isRaisedAnew && !isFalse && claims.some(({ upheld }) => upheld) &&
    atLeast(severity, policy.failOn);
}

// Reading

/** Surely if one review read this very change, and surely not if it adds a line that no review had. */
function isRead(record, { content, base, tip }, strict) {
  const rulesOf = (content) => linesOf(content["REVIEW.md"]);
  const reviews = record.filter(({ ended }) => ended)
    .filter((review) => rulesOf(tip).every((rule) => rulesOf(review.tip).includes(rule)));
  const due = (base, content) => changedPaths(base, content).filter((path) => path !== "go.sum");
  const change = (base, content) => due(base, content).map((path) => [path, base[path], content[path]]);

  if (due(base, content).length === 0) return true;
  if (strict) {
    return reviews.some((review) => review.base && same(change(review.base, review.content), change(base, content)));
  }
  const { added } = edit(allLines(base), allLines(content));
  return added.every((line) => reviews.some((review) => has(review.content, line)));
}

// Content

function linesOf(text = "") {
  return text.split("\n").map((line) => line.trim()).filter(Boolean);
}

function allLines(content) {
  return Object.entries(content).flatMap(([path, text]) => path === "go.sum" ? [] : linesOf(text));
}

function has(content, line) {
  return pathOf(content, line) !== undefined;
}

function pathOf(content, line) {
  return Object.keys(content).find((path) => linesOf(content[path]).includes(line));
}

function changedPaths(base, content) {
  return Object.keys({ ...base, ...content }).filter((path) => base[path] !== content[path]).sort();
}

function edit(before, after) {
  return {
    added: after.filter((line) => !before.includes(line)),
    removed: before.filter((line) => !after.includes(line)),
  };
}

/** The code of the file that has the definition, without comments and layout; or else its `exact` name and text. */
function fileWith(content, definition, exact = false) {
  const path = Object.keys(content).find((path) => content[path].includes(`function ${definition}(`));
  return exact ? `${path} ${content[path]}` : linesOf(content[path]).filter((line) => !line.startsWith("//"));
}

function bodyOf(content, definition) {
  const lines = fileWith(content, definition);
  const start = lines.findIndex((line) => line.includes(`function ${definition}(`));
  return start < 0 ? undefined : lines.slice(start, lines.indexOf("}", start));
}
