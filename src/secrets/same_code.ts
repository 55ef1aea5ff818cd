// What is masked differs between releases, and with what else a review has read. Code that was stored under one
// masking must be known again under another, or its finding would seem to be gone.
import { isDistinctive, isPlaceholder, MASK } from "./values.ts";

/** Whether the two are the same but for values that one of them masks. */
export function isSameUnderMasks(earlier: string, now: string): boolean {
  if (!earlier.includes(MASK) && !now.includes(MASK)) return earlier === now;
  let [one, other] = [earlier, now];
  while (one !== other) {
    if (!one.includes(MASK) || (other.includes(MASK) && other.indexOf(MASK) < one.indexOf(MASK))) {
      [one, other] = [other, one];
    }
    const at = one.indexOf(MASK);
    if (at < 0 || !other.startsWith(one.slice(0, at))) return false;
    // A new mask between the same code may hide anything. An old one does not stand for the expression that replaced its value.
    const isNewMask = now.endsWith(one);
    one = one.slice(at + MASK.length);
    const end = endOfValue(other, at, one.split(MASK, 1)[0], one.includes(MASK));
    const value = other.slice(at, end);
    if (end <= at || !(value === MASK || isLiteral(value, isNewMask && (at > 0 || one !== "")))) return false;
    other = other.slice(end);
  }
  return true;
}

/** Where the text goes on as it does after the mask. */
function endOfValue(text: string, start: number, following: string, hasMoreMasks: boolean): number {
  if (text.startsWith(MASK, start)) return start + MASK.length;
  if (!hasMoreMasks && text.endsWith(following)) return text.length - following.length;
  return following === "" ? -1 : text.indexOf(following.slice(0, 2), start + 1);
}

function isLiteral(value: string, mayBeAnything: boolean): boolean {
  if (mayBeAnything) return true;
  if (isPlaceholder(value) || /^[!*&$]|["'`()[\]]/.test(value)) return false;
  return isDistinctive(value) || /^[a-z]+(?:[-_:][a-z]+)+$|^pass(?:word)?$/.test(value);
}
