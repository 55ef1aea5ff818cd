import { plural } from "../../base/text.ts";
import { byteLength } from "../../base/tokens.ts";

/** `brief` is one list item or table row. `full` replaces it where there is room. */
export interface SectionItem {
  /** Absent if another section names the item, so that it can be left out. */
  brief?: string;
  full?: string;
}

export interface Section {
  /** Already escaped. A table has its `columns` instead. */
  title?: string;
  columns?: string[];
  items: SectionItem[];
  /** The heading does not give the number of items. */
  uncounted?: boolean;
  /** Shown folded. */
  folded?: boolean;
}

/** For a section's columns or folding, and its count of what was left out. */
const SECTION_BYTES = 120;
const GAP_BYTES = 2;
const FIRST_ITEMS = 5;

/**
 * The sections within `maxBytes`, and words for what did not fit. Room goes first to the opening items of every
 * section, so that a long one hides no other; then to naming all items; and last to their details.
 */
export function fitSections(sections: readonly Section[], maxBytes: number): { text: string; leftOut?: string } {
  const titles = sections.map(({ title }) => title).join("");
  let room = maxBytes - sections.length * SECTION_BYTES - byteLength(titles);
  const texts = new Map<SectionItem, string>();

  /** Shows the items in this version, in order, until one does not fit. */
  function show(items: readonly SectionItem[], version: keyof SectionItem): void {
    for (const item of items) {
      const [text, current] = [item[version], texts.get(item)];
      const isUnnamed = version === "full" && item.brief !== undefined && current === undefined;
      if (text === undefined || isUnnamed || (current !== undefined && current === item.full)) continue;
      const cost = byteLength(text) - (current === undefined ? -GAP_BYTES : byteLength(current));
      if (cost > room) return;
      room -= cost;
      texts.set(item, text);
    }
  }

  const firstDetailed = sections.find(({ items }) => items[0]?.full !== undefined);
  for (const { items } of sections) show(items.slice(0, FIRST_ITEMS), "brief");
  show(firstDetailed?.items.slice(0, FIRST_ITEMS) ?? [], "full");
  for (const { items } of sections) show(items, "brief");
  for (const { items } of sections) show(items, "full");

  const shown = sections.filter(({ items }) => items.some((item) => texts.has(item)));
  return {
    text: shown.map((section) => sectionText(section, texts)).join("\n\n"),
    leftOut: leftOutOf(sections.flatMap(({ items }) => items), texts),
  };
}

function sectionText(section: Section, shown: ReadonlyMap<SectionItem, string>): string {
  const { title, columns, items, folded, uncounted } = section;
  const texts = items.flatMap((item) => shown.get(item) ?? []);
  const missing = items.filter((item) => item.brief !== undefined && !shown.has(item)).length;
  if (columns) {
    const table = [tableRow(columns), tableRow(columns.map(() => "---")), ...texts].join("\n");
    return missing > 0 ? `${table}\n\n… ${missing} more` : table;
  }
  if (missing > 0) texts.push(`- … ${missing} more`);
  let body = "";
  for (const [index, text] of texts.entries()) {
    const continuesList = text.startsWith("- ") && texts[index - 1]?.startsWith("- ");
    body += `${continuesList ? "" : "\n"}${text}\n`;
  }
  const heading = uncounted ? title : `${title} (${items.length})`;
  if (folded) return `<details><summary>${heading}</summary>\n${body}\n</details>`;
  return `### ${heading}\n${body}`.trimEnd();
}

export function tableRow(cells: readonly string[]): string {
  return `| ${cells.join(" | ")} |`;
}

function leftOutOf(items: readonly SectionItem[], shown: ReadonlyMap<SectionItem, string>): string | undefined {
  const isAbsent = (item: SectionItem) => item.brief !== undefined && !shown.has(item);
  const absent = items.filter(isAbsent).length;
  const shortened = items.filter((item) => item.full && !isAbsent(item) && shown.get(item) !== item.full).length;
  const parts: string[] = [];
  if (absent > 0) parts.push(plural(absent, "item"));
  if (shortened > 0) parts.push(`the code and details of ${plural(shortened, "finding")}`);
  return parts.length > 0 ? parts.join(" and ") : undefined;
}
