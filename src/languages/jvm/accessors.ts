// What is a property to Kotlin is a getter and a setter to Java.
import type { Definition } from "../../base/outline.ts";

/** How Kotlin may write a method that Java declares. */
export function propertyNamesOf({ name, kind }: Definition, declaredIn: string): string[] {
  const stem = declaredIn === "java" && kind === "method" ? /^[gs]et(\p{Lu}.*)/u.exec(name)?.[1] : undefined;
  // `getURLPath` is `urlPath`.
  return stem ? [stem.replace(/^\p{Lu}(?:\p{Lu}*(?!\p{Ll}))?/u, (capitals) => capitals.toLowerCase())] : [];
}

/** How Java writes a property that Kotlin declares. */
export function accessorNamesOf({ name, kind }: Definition, declaredIn: string): string[] {
  if (declaredIn !== "kotlin" || !["property", "field", "variable"].includes(kind)) return [];
  if (/^is\p{Lu}/u.test(name)) return [name.replace("is", "set")];
  const stem = name.charAt(0).toUpperCase() + name.slice(1);
  return [`get${stem}`, `set${stem}`];
}
