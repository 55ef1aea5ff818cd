import type { Language } from "../../languages/shared/language.ts";
import type { Syntax } from "../../languages/shared/syntax/node.ts";

/** The places where the parser skipped text or made a token up, and those that its grammar is known to forgive. */
export function countSyntaxErrors(language: Language, { root }: Syntax): number {
  let errors = language.countForgivenErrors?.(root) ?? 0;
  const broken = root.hasError ? [root] : [];
  for (const node of broken) {
    const inner = node.children.filter((child) => child.hasError);
    // A missing token that the grammar hides has no node, and shows only as an error that no child accounts for.
    if (node.type === "ERROR" || inner.length === 0) errors++;
    for (const child of inner) broken.push(child);
  }
  return errors;
}
