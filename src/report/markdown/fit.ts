import { plural } from "../../base/text.ts";
import { byteLength } from "../../base/tokens.ts";

/** `brief` is one list item. `full` replaces it where there is room. */
export interface Item {
  brief: string;
  full?: string;
}

export interface Section {
  /** Ours, so it needs no escaping. */
  title: string;
  items: Item[];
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
export function fitted(sections: readonly Section[], maxBytes: number): { text: string; leftOut?: string } {
  const shown = new Map<Item, string>();
  let room = maxBytes - sections.length * SECTION_BYTES;
  const show = (items: readonly Item[], formOf: (item: Item) => string | undefined) => {
    for (const item of items) {
      const [form, before] = [formOf(item), shown.get(item)];
      if (form === undefined) continue;
      const cost = byteLength(form) - (before === undefined ? -GAP_BYTES : byteLength(before));
      if (cost > room) return;
      room -= cost;
      shown.set(item, form);
    }
  };
  const briefly = (item: Item) => shown.has(item) ? undefined : item.brief;
  const fully = (item: Item) => shown.has(item) ? item.full : undefined;
  for (const { items } of sections) show(items.slice(0, FIRST_ITEMS), briefly);
  show(sections[0]?.items.slice(0, FIRST_ITEMS) ?? [], fully);
  show(sections[0]?.items ?? [], briefly);
  for (const { items } of sections.slice(1)) show(items, briefly);
  for (const { items } of sections) show(items, fully);

  const text = room < 0 ? "" : sections.map((section) => sectionText(section, shown)).join("\n\n");
  return { text, leftOut: leftOutOf(sections.flatMap(({ items }) => items), shown) };
}

function sectionText({ title, items, folded }: Section, shown: ReadonlyMap<Item, string>): string {
  const forms = items.flatMap((item) => shown.get(item) ?? []);
  if (forms.length < items.length) forms.push(`- … ${items.length - forms.length} more`);
  const isListItem = (form?: string) => form?.startsWith("- ");
  const body = forms.map((form, index) => `${isListItem(form) && isListItem(forms[index - 1]) ? "" : "\n"}${form}\n`);
  const heading = `${title} (${items.length})`;
  if (folded) return `<details><summary>${heading}</summary>\n${body.join("")}\n</details>`;
  return `### ${heading}\n${body.join("")}`.trimEnd();
}

function leftOutOf(items: readonly Item[], shown: ReadonlyMap<Item, string>): string | undefined {
  const absent = items.filter((item) => !shown.has(item)).length;
  const shortened = items.filter((item) => item.full !== undefined && shown.get(item) === item.brief).length;
  const parts = [
    ...(absent > 0 ? [plural(absent, "item")] : []),
    ...(shortened > 0 ? [`the code and details of ${plural(shortened, "finding")}`] : []),
  ];
  return parts.length > 0 ? parts.join(" and ") : undefined;
}
