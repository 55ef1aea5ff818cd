// In a multiplatform project, one `expect` declaration has an `actual` one in the source set of each platform.
import type { SymbolScope } from "../shared/symbols/type_table.ts";

const SOURCE_SET = /(?:^|\/)(\w+?)(?:Main|(?:Unit|Instrumented)?Test)\/(?:kotlin|java)\//;

/** "jvm" for a file in `jvmMain` or `jvmTest`. Java runs on no other platform. */
function platformOf(path: string): string | undefined {
  return SOURCE_SET.exec(path)?.[1] ?? (path.endsWith(".java") ? "jvm" : undefined);
}

export function isActual(file: SymbolScope, name: string): boolean {
  return file.facts.actuals?.includes(name) ?? false;
}

/**
 * Of the files that declare a name, those that code at `path` can be built with, its own platform's first. Only the
 * build knows how source sets nest, so code whose own has no `actual` may meet any of them.
 */
export function builtWith(path: string, name: string, files: readonly SymbolScope[]): SymbolScope[] {
  const platform = platformOf(path);
  const actuals = files.filter((file) => isActual(file, name));
  const others = files.filter((file) => !isActual(file, name));
  const own = actuals.filter((file) => platform !== undefined && platformOf(file.path) === platform);
  return own.length > 0 ? [...own, ...others] : [...others, ...actuals];
}
