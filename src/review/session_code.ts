import { remember } from "../base/collections.ts";
import { hashOf } from "../base/hash.ts";
import { Refusal } from "../base/refusal.ts";
import { KnownSecrets } from "../secrets/known.ts";
import { visibleLines } from "../base/text.ts";
import type { Work } from "../base/work.ts";
import type { CodeIndex } from "../code/code_index.ts";
import type { Draft } from "../debate/state/draft.ts";
import type { Session } from "../debate/state/session.ts";
import type { Diff } from "../briefs/code_rows.ts";
import { GONE, hunksToRead } from "../plan/plan.ts";
import { isSource } from "../workspace/read_content.ts";
import type { Source } from "../workspace/source.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { mapProse } from "../debate/rules/prose.ts";
import { openIndex, openWorkspace } from "./open_project.ts";
import { type Baseline, readBaseline } from "./saved_baseline.ts";
import type { Services } from "./services.ts";

/** One version of a file, masked. */
export interface Version {
  hash: string;
  lines: readonly string[];
}

export function linesOfCopy(text: string | undefined): string[] | undefined {
  return text?.split("\n").slice(0, -1);
}

/** A kept version. Many are only passed on whole, so it is split into lines when they are asked for. */
class Copy implements Version {
  #lines?: string[];

  constructor(readonly hash: string, readonly text: string) {}

  get lines(): string[] {
    return this.#lines ??= linesOfCopy(this.text)!;
  }
}

/** The code that a session is about, during one call. It records which versions were seen, and nothing else. */
export class SessionCode {
  readonly #services: Services;
  readonly #draft: Draft;
  readonly #copies = new Map<string, string>();
  readonly #sources = new Map<string, { stamp: string; read: ReturnType<Workspace["read"]> }>();
  readonly #plainLines = new Map<string, readonly string[]>();
  /** A file's units are served one after another, and each asks for the same copy. */
  #lastCopy?: Copy;
  #workspace?: Workspace | Refusal;

  constructor(services: Services, readonly work: Work, draft: Draft) {
    this.#services = services;
    this.#draft = draft;
  }

  get session(): Session {
    return this.#draft.session;
  }

  get workspace(): Workspace {
    if (this.hasWorkspace) return this.#workspace as Workspace;
    throw new Refusal("WORKSPACE_GONE", {
      problem: `The session's code cannot be read. ${(this.#workspace as Refusal).message}`,
      next: "Restore the folder and repeat the call, or call elenchus_end_session with verdict CONDITIONAL or FAIL.",
    });
  }

  /** False once the folder is deleted, or for a server whose roots leave it out. The record can still be read. */
  get hasWorkspace(): boolean {
    try {
      this.#workspace ??= openWorkspace(this.#services, this.session.workspace);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#workspace = error;
    }
    return !(this.#workspace instanceof Refusal);
  }

  /** Kept from call to call until the session sees an edit, so that a round does not walk the repository again. */
  get index(): CodeIndex {
    return this.indexFrom(() => openIndex(this.#services, this.workspace));
  }

  /** `open` is asked only if none is kept. A new session brings the index that its start has been filling. */
  indexFrom(open: () => CodeIndex): CodeIndex {
    const { id, edits } = this.session;
    const key = hashOf(JSON.stringify([id, [...edits].map(([path, history]) => [path, history.at(-1)?.after])]));
    const { recentIndex } = this.#services;
    if (!recentIndex.has(key)) recentIndex.clear();
    return remember(recentIndex, key, open);
  }

  get knownSecrets(): KnownSecrets {
    return remember(this.#services.knownSecrets, this.session.workspace, () => new KnownSecrets());
  }

  /** Masked copies of files, by hash, to store if the call is recorded. A secret may be known only after its copy. */
  get copies(): Map<string, string> {
    return new Map([...this.#copies].map(([hash, text]) => [hash, this.knownSecrets.maskCode(text)]));
  }

  /** The one that the session is compared with, unless another has been saved since. */
  get baseline(): Baseline | undefined {
    const { base, workspace } = this.session;
    if (base?.kind !== "baseline") return undefined;
    const saved = readBaseline(this.#services.store, workspace);
    return saved?.savedAt === base.savedAt ? saved : undefined;
  }

  /** The file as it is now, read once a call. */
  read(path: string): ReturnType<Workspace["read"]> {
    return this.stamped(path).read;
  }

  /** The stamp is taken first: if the file changes before it is read, that stamp is never seen again. */
  stamped(path: string): { stamp: string; read: ReturnType<Workspace["read"]> } {
    const { workspace } = this;
    return remember(
      this.#sources,
      path,
      () => ({ stamp: workspace.stat(path)?.stamp ?? "", read: workspace.read(path) }),
    );
  }

  source(path: string): Source | undefined {
    const read = this.read(path);
    return isSource(read) ? read : undefined;
  }

  /** The lines of a file, unmasked, to measure and compare. Masking every file that is weighed would be wasted work. */
  plainLinesOf(path: string): readonly string[] {
    return remember(this.#plainLines, path, () => visibleLines(this.source(path)?.text ?? ""));
  }

  /** Keeps a copy of a version that was served or quoted, to follow its lines through later edits. */
  keep(path: string, version: Version & { secrets?: readonly string[] }): void {
    if (!this.#copies.has(version.hash)) this.#copies.set(version.hash, textOfVersion(version));
    if (version.secrets?.length) this.noteSecrets(path, version.secrets);
  }

  /** Records which file held secrets, so that they can be found again after a restart. */
  noteSecrets(path: string, values: readonly string[] = []): void {
    this.knownSecrets.add(values);
    if (!this.session.secretFiles.has(path)) this.#draft.record({ type: "secretsSeen", path });
  }

  /** A kept version, from this session, the one it re-verifies, or `otherSession`. */
  copyOf(hash: string | undefined, otherSession?: string): Version | undefined {
    if (!hash) return undefined;
    let text = this.#copies.get(hash);
    for (const id of [this.session.id, this.session.previous, otherSession]) {
      if (id) text ??= this.#services.store.sessions.readSnapshot(id, hash);
    }
    if (text === undefined) return undefined;
    if (this.#lastCopy?.hash !== hash) this.#lastCopy = new Copy(hash, this.knownSecrets.maskCode(text));
    return this.#lastCopy;
  }

  /** How the change under review led to this version of a file, if it did. */
  diffTo(path: string, { hash }: Version): Diff | undefined {
    const file = this.session.plan.files.get(path);
    if (!file?.change || file.hash !== hash) return undefined;
    const { hunks, note, baseHash } = file.change;
    return { hunks, note, baseLines: this.copyOf(baseHash)?.lines ?? [] };
  }

  /** The change as a page tells it: layout is not marked, and moved code is shown once. */
  toldDiff(path: string, version: Version): Diff | undefined {
    const diff = this.diffTo(path, version);
    if (!diff) return undefined;
    const change = this.session.plan.files.get(path)!.change!;
    const movedIn = change.movedIn?.map((move) => ({
      ...move,
      baseLines: () => this.copyOf(move.baseHash)?.lines ?? [],
    }));
    return { ...diff, hunks: hunksToRead(change), movedIn, movedOut: change.movedOut };
  }

  /** The canonical form of a path as a model wrote it. A link that is itself under review is not followed. */
  pathOf(written: string): string {
    const literal = written.trim().replace(/^\.\//, "");
    return this.session.plan.files.has(literal) ? literal : this.workspace.relative(written);
  }

  /** The hash that the session last saw, or undefined if it never saw the file. */
  knownHash(path: string): string | undefined {
    return this.session.edits.get(path)?.at(-1)?.after ?? this.session.plan.files.get(path)?.hash;
  }

  /** Records that a file is no longer what the session knew. `assumed` stands in where it knew nothing. */
  noteEdit(path: string, hash: string = GONE, assumed?: string): void {
    const before = this.knownHash(path) ?? assumed;
    if (before !== hash) this.#draft.record({ type: "edited", path, before, after: hash });
  }

  /** Masks, in a reviewer's prose, the values that were masked in the code. */
  withoutSecrets<T>(input: T): T {
    const known = this.knownSecrets;
    return known.size === 0 ? input : mapProse(input, (text) => known.maskProse(text));
  }
}

export function textOfVersion(version: Version | undefined): string {
  if (version instanceof Copy) return version.text;
  return version?.lines.length ? `${version.lines.join("\n")}\n` : "";
}
