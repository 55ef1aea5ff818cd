// What `git fast-import` reads. It is ASCII throughout, so no pipe can change it by recoding it.

export interface NewCommit {
  ref: string;
  parents: readonly string[];
  seconds: number;
  /** Its tree starts empty, and not as that of the first parent. */
  startsEmpty: boolean;
  /** By path, the ids of blobs that git has. */
  linked: ReadonlyMap<string, string>;
  /** By path. */
  written: ReadonlyMap<string, string>;
}

export function commitCommand({ ref, parents, seconds, startsEmpty, linked, written }: NewCommit): string {
  const lines = [`commit ${ref}`, `committer Elenchus <> ${seconds} +0000`, data("Add to the shared record\n")];
  for (const [index, parent] of parents.entries()) lines.push(`${index === 0 ? "from" : "merge"} ${parent}`);
  if (startsEmpty) lines.push("deleteall");
  for (const [path, id] of linked) lines.push(`M 100644 ${id} ${path}`);
  for (const [path, text] of written) lines.push(`M 100644 inline ${path}`, data(text));
  return `${lines.join("\n")}\n\n`;
}

export function resetCommand(ref: string, commit: string): string {
  return `reset ${ref}\nfrom ${commit}\n\n`;
}

/** Git moves no ref unless it reads as far as `done`. */
export function streamOf(commands: readonly string[]): string {
  return `feature done\n${commands.join("")}done\n`;
}

/** JSON with every other character escaped. */
export function asciiJson(value: unknown): string {
  const escaped = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value).replace(/[^ -~]/g, escaped);
}

function data(text: string): string {
  return `data ${text.length}\n${text}`;
}
