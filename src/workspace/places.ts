import { join, sep } from "node:path";
import { attempt } from "../base/attempt.ts";
import { remember } from "../base/collections.ts";
import { isAbsence, realPathOf, statOf } from "../base/disk.ts";
import { pathWithin } from "../base/paths.ts";

/** Where a path really leads: inside, to nowhere or outside by a link, or to nothing. */
export type Place = { real: string; relative: string } | "link" | undefined;

/** Where the relative paths of one folder lead on the disk. */
export class Places {
  /** Used for sizes and times only. Content is always read by a path that has just been checked. */
  private readonly folders = new Map<string, Place>();

  /** `root` is a real path. */
  constructor(private readonly root: string) {}

  /** One system call for a plain file in a folder seen before, since an index asks this of every file. */
  infoOf(path: string): Deno.FileInfo | "link" | undefined {
    const slash = path.lastIndexOf("/");
    const parent = this.folderAt(path.slice(0, slash + 1));
    if (typeof parent === "object" && !path.includes("\\")) {
      const info = attempt(() => Deno.lstatSync(parent.real + sep + path.slice(slash + 1)));
      if (!info || info.isFile) return info;
    }
    if (!parent && !path.includes("..")) return undefined;
    const found = this.locate(path);
    return typeof found === "object" ? statOf(found.real) : found;
  }

  /** `folder` is "" or ends in "/". A look that fails is slow, so none is made below a folder that is missing. */
  private folderAt(folder: string): Place {
    return remember(this.folders, folder, () => {
      const above = folder.slice(0, folder.lastIndexOf("/", folder.length - 2) + 1);
      return above === folder || this.folderAt(above) ? this.locate(folder) : undefined;
    });
  }

  locate(path: string): Place {
    const absolute = join(this.root, path);
    const real = realPathOf(absolute);
    if (real === undefined) return attempt(() => Deno.lstatSync(absolute))?.isSymlink ? "link" : undefined;
    const relative = pathWithin(this.root, real);
    return relative === undefined ? "link" : { real, relative };
  }

  /** For a path that could not be located. Unless the system says that nothing is there, it is source that nobody has read. */
  mayExist(path: string): boolean {
    try {
      Deno.lstatSync(join(this.root, path));
      return true;
    } catch (error) {
      return !isAbsence(error);
    }
  }

  /** The shortest start of the path that is a link. Git sees nothing beyond one. */
  firstLinkIn(path: string): string | undefined {
    let start = "";
    for (const name of path.split("/")) {
      start = start ? `${start}/${name}` : name;
      if (name === "..") return undefined;
      if (attempt(() => Deno.lstatSync(join(this.root, start)))?.isSymlink) return start;
    }
    return undefined;
  }
}
