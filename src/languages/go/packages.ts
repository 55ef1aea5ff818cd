import { memoize, remember } from "../../base/collections.ts";
import type { Project } from "../shared/language.ts";
import { buildTogether } from "./constraints.ts";
import { type GoSource, scanExports, sourceOf } from "./exports.ts";
import type { GoFacts } from "./facts.ts";

/** Everything that the files of one folder declare. */
export interface GoFolder {
  names: Map<string, GoSource[]>;
  /** Methods, and also fields and the methods of interfaces, whose `type` is "". */
  members: Map<string, { source: GoSource; type: string }[]>;
}

export function isTest(path: string): boolean {
  return path.endsWith("_test.go");
}

/** What the packages of a project declare. */
export class GoPackages {
  readonly #together = memoize((user: string) => memoize((used: string) => buildTogether(user, used)));

  constructor(private readonly project: Project<GoFacts>) {}

  filesIn(folder: string): string[] {
    return this.project.filesIn(folder).filter((path) => path.endsWith(".go"));
  }

  canUse(user: GoSource, used: GoSource): boolean {
    return this.#together(user.constraint)(used.constraint);
  }

  /** Parses every file of the folder. */
  readonly folder = memoize(async (folder: string): Promise<GoFolder> => {
    const { names, members }: GoFolder = { names: new Map(), members: new Map() };
    for (const [path, facts] of await this.project.facts(this.filesIn(folder))) {
      const source = sourceOf(path, facts);
      for (const declared of facts.declares.split(" ")) {
        const [name, member] = declared.split(".");
        if (member) remember(members, member, () => []).push({ source, type: name });
        else remember(names, name, () => []).push(source);
      }
    }
    return { names, members };
  });

  /** Parses nothing. */
  readonly exportsOf = memoize((folder: string) =>
    scanExports(this.project, this.filesIn(folder).filter((path) => !isTest(path)))
  );
}
