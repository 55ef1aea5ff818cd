// Which of the files that hold a name are parsed for its uses, where not all can be.
import { folderOf, nameOf } from "../../base/relative_paths.ts";
import type { Room } from "../graph/linker.ts";
import { offsetsOf, receiverBefore, withoutSigil } from "../syntax/access.ts";
import { type Codebase, nearestFirst, stemOf } from "./codebase.ts";
import { isNamedAfter } from "./words.ts";

interface Sought {
  name: string;
  /** Of a member, its owner. */
  type?: string;
  room?: Room;
}

export class FileChoice {
  /** Files that may use it, and that there was no room for. */
  readonly unsearched = new Set<string>();

  /** `parsed` is shared by the searches of one call: such a file costs nothing more. */
  constructor(private readonly code: Codebase, private readonly sought: Sought, private readonly parsed: Set<string>) {}

  /** Chooses from these files, first those that name the one which offers the name, or its type. */
  among(paths: readonly string[], exporter: string): readonly string[] {
    const { name, type, room } = this.sought;
    if (!room) return paths;
    const signs = [stemOf(exporter), type ?? nameOf(folderOf(exporter))]
      .filter((word) => word !== ".").map((word) => this.code.looseHolders(word));
    const isRelated = (path: string) =>
      folderOf(path) === folderOf(exporter) || signs.some((holders) => holders.has(path));
    const nearest = nearestFirst(exporter, paths);
    const chosen: string[] = [];
    for (const path of [...nearest.filter(isRelated), ...nearest.filter((path) => !isRelated(path))]) {
      const isPromising = isRelated(path) || this.code.isRare(name);
      const cost = this.parsed.has(path) || !this.code.languageOf(path) ? 0 : this.code.textOf(path).length;
      if (cost > 0 && !isPromising && !this.#mayHaveReceiver(path)) continue;
      if (cost > 0 && cost > room.chars - (isPromising ? 0 : room.reserved ?? 0)) {
        this.unsearched.add(path);
        continue;
      }
      room.chars -= cost;
      this.parsed.add(path);
      chosen.push(path);
    }
    return chosen;
  }

  /** In a file that names nothing of the subject, `db.user.find` is another's, unless `user` is named after its type. */
  #mayHaveReceiver(path: string): boolean {
    const { name, type } = this.sought;
    const language = this.code.languageOf(path);
    if (type === undefined || !language) return true;
    const text = this.code.textOf(path);
    return offsetsOf(text, name).some((start) => {
      const receiver = receiverBefore(text, start);
      const words = receiver?.words.map(withoutSigil).filter((word) => !language.nodes.self.includes(word)) ?? [];
      return words.length < 2 || !receiver!.isPlain || isNamedAfter(words[0], type);
    });
  }
}
