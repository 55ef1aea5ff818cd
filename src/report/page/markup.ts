import { visible } from "../../base/text.ts";

/** Text that is known to be safe HTML. Only `html` and constants of ours make one. */
export class Markup {
  constructor(readonly source: string) {}
}

export type Content = Markup | string | number | undefined | false | readonly Content[];

/** A template in which every value is escaped, unless it is `Markup`. Attribute values must be in double quotes. */
export function html(parts: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(parts.map((part, index) => part.replace(/\n\s*/g, "\n") + sourceOf(values[index])).join(""));
}

function sourceOf(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (Array.isArray(content)) return content.map(sourceOf).join("");
  if (content === undefined || content === false) return "";
  return visible(String(content)).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
