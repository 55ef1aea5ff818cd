/** Undefined if `action` throws: for reads where "cannot" means "absent", and work whose failure costs only speed. */
export function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
