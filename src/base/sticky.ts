/** Runs a sticky (`y`) pattern at one offset, so that a scanner need not copy the rest of its text. */
export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}
