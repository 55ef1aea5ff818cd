import { visible } from "../../base/text.ts";

/** Indented JSON that is also safe to print: `JSON.stringify` leaves C1 controls and bidirectional marks as they are. */
export function jsonText(value: unknown): string {
  return `${visible(JSON.stringify(value, null, 2))}\n`;
}
