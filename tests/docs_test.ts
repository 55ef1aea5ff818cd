import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { workedReview } from "../scripts/manual/worked_review.ts";
import { REPOSITORY } from "./support/cli.ts";

const PAGES = ["README.md", ...[...Deno.readDirSync(`${REPOSITORY}docs`)].map(({ name }) => `docs/${name}`)]
  .filter((path) => path.endsWith(".md"));
const textOf = (path) => Deno.readTextFileSync(join(REPOSITORY, path));
const anchorsOf = (path) =>
  [...textOf(path).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title.trim().toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-")
  );

Deno.test("every link in the manual leads somewhere, and the README links every page", () => {
  const broken = PAGES.flatMap((page) =>
    [...textOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].filter(([, file, anchor]) => {
      const target = file ? join(dirname(page), file) : page;
      return !existsSync(join(REPOSITORY, target)) || (anchor && !anchorsOf(target).includes(anchor));
    }).map(([link]) => `${page}: ${link}`)
  );
  assert.deepEqual(broken, []);
  assert.deepEqual(PAGES.slice(1).filter((page) => !textOf("README.md").includes(`(${page}`)), []);
});

Deno.test("the worked review is what the server answers today (deno task docs)", async () => {
  assert.equal(textOf("docs/walkthrough.md").replaceAll("\r\n", "\n"), await workedReview());
});
