interface Visit {
  path: string;
  order: number;
  /** The earliest visit still on the stack that can be reached from here. */
  lowest: number;
  nextEdge: number;
  onStack: boolean;
}

/**
 * The groups of files in which each depends on every other, largest first and each sorted. This is Tarjan's algorithm
 * with a stack of its own, since a chain of imports can be deeper than the call stack.
 */
export function findCycles(edges: Record<string, string[]>): string[][] {
  const visits = new Map<string, Visit>();
  const unassigned: Visit[] = [];
  const trail: Visit[] = [];
  const cycles: string[][] = [];

  function enter(path: string): void {
    const visit = { path, order: visits.size, lowest: visits.size, nextEdge: 0, onStack: true };
    visits.set(path, visit);
    unassigned.push(visit);
    trail.push(visit);
  }

  function leave(visit: Visit): void {
    trail.pop();
    const caller = trail.at(-1);
    if (caller) caller.lowest = Math.min(caller.lowest, visit.lowest);
    if (visit.lowest < visit.order) return;
    const group = unassigned.splice(unassigned.lastIndexOf(visit));
    for (const member of group) member.onStack = false;
    if (group.length > 1) cycles.push(group.map(({ path }) => path).sort());
  }

  for (const start of Object.keys(edges)) {
    if (!visits.has(start)) enter(start);
    for (let visit = trail.at(-1); visit; visit = trail.at(-1)) {
      const target = Object.hasOwn(edges, visit.path) ? edges[visit.path][visit.nextEdge++] : undefined;
      const seen = target === undefined ? undefined : visits.get(target);
      if (target === undefined) leave(visit);
      else if (!seen) enter(target);
      else if (seen.onStack) visit.lowest = Math.min(visit.lowest, seen.order);
    }
  }
  return cycles.sort((a, b) => b.length - a.length || (a[0] < b[0] ? -1 : 1));
}
