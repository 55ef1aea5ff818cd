import { plural } from "../../base/text.ts";
import { byteLength } from "../../base/tokens.ts";

/** `brief` is one list item. `full` replaces it where there is room. */
export interface SectionItem {
  brief: string;
  full?: string;
}

export interface Section {
  /** Ours, so it needs no escaping. */
  title: string;
  items: SectionItem[];
  /** Shown folded. */
  folded?: boolean;
}

/** For a section's heading, its folding and its count of what was left out. */
const SECTION_BYTES = 160;
const GAP_BYTES = 2;
const FIRST_ITEMS = 5;

/**
 * The sections within `maxBytes`, and a sentence on what did not fit. Room goes first to the opening items of every
 * section, so that a long one hides no other; then to naming all items; and last to their details.
 */
export function fitSections(sections: readonly Section[], maxBytes: number): { text: string; leftOut?: string } {
  const shown = new Map<SectionItem, string>();
  let room = maxBytes - sections.length * SECTION_BYTES;
  const show = (items: readonly SectionItem[], textOf: (item: SectionItem) => string | undefined) => {
    for (const item of items) {
      const [text, before] = [textOf(item), shown.get(item)];
      if (text === undefined) continue;
      const cost = byteLength(text) - (before === undefined ? -GAP_BYTES : byteLength(before));
      if (cost > room) return;
      room -= cost;
      shown.set(item, text);
    }
  };
  const briefly = (item: SectionItem) => shown.has(item) ? undefined : item.brief;
  const fully = (item: SectionItem) => shown.has(item) ? item.full : undefined;
  for (const { items } of sections) show(items.slice(0, FIRST_ITEMS), briefly);
  show(sections[0]?.items.slice(0, FIRST_ITEMS) ?? [], fully);
  show(sections[0]?.items ?? [], briefly);
  for (const { items } of sections.slice(1)) show(items, briefly);
  for (const { items } of sections) show(items, fully);

  const text = room < 0 ? "" : sections.map((section) => sectionText(section, shown)).join("\n\n");
  return { text, leftOut: leftOutOf(sections.flatMap(({ items }) => items), shown) };
}

function sectionText({ title, items, folded }: Section, shown: ReadonlyMap<SectionItem, string>): string {
  const texts = items.flatMap((item) => shown.get(item) ?? []);
  if (texts.length < items.length) texts.push(`- … ${items.length - texts.length} more`);
  const isListItem = (text?: string) => text?.startsWith("- ");
  const body = texts.map((text, index) => `${isListItem(text) && isListItem(texts[index - 1]) ? "" : "\n"}${text}\n`);
  const heading = `${title} (${items.length})`;
  if (folded) return `<details><summary>${heading}</summary>\n${body.join("")}\n</details>`;
  return `### ${heading}\n${body.join("")}`.trimEnd();
}

function leftOutOf(items: readonly SectionItem[], shown: ReadonlyMap<SectionItem, string>): string | undefined {
  const absent = items.filter((item) => !shown.has(item)).length;
  const shortened = items.filter((item) => item.full !== undefined && shown.get(item) === item.brief).length;
  const parts = [
    ...(absent > 0 ? [plural(absent, "item")] : []),
    ...(shortened > 0 ? [`the code and details of ${plural(shortened, "finding")}`] : []),
  ];
  return parts.length > 0 ? parts.join(" and ") : undefined;
}
