// Lays a small directed graph out in rows, with each importer above what it imports.

export interface Arrow {
  from: number;
  to: number;
  /** The imports that it stands for. */
  weight: number;
  /** One of them is part of a cycle of files. Two folders can import each other without that. */
  inCycle?: boolean;
}

/** `implied`: a longer path says the same. `back`: it closes a cycle of boxes, and points up. */
type LinkKind = "main" | "implied" | "back";

export interface DiagramLayout {
  rows: number[][];
  links: (Arrow & { kind: LinkKind })[];
}

/** For a few dozen nodes: the work is cubic in their number. */
export function layOut(nodeCount: number, links: readonly Arrow[], perRow: number): DiagramLayout {
  const order = importersFirst(nodeCount, links);
  const isForward = ({ from, to }: Arrow) => order.indexOf(from) < order.indexOf(to);
  const forward = links.filter(isForward);
  const beyond = reachableByDetour(order, forward);
  const kindOf = (link: Arrow): LinkKind =>
    !isForward(link) ? "back" : beyond[link.from].has(link.to) ? "implied" : "main";
  return {
    rows: rowsOf(order, forward.filter((link) => kindOf(link) === "main"), perRow),
    links: links.map((link) => ({ ...link, kind: kindOf(link) })),
  };
}

/** A topological order where there is one. A cycle is cut where the fewest imports then point up. */
function importersFirst(nodeCount: number, links: readonly Arrow[]): number[] {
  const left = new Set(Array.from({ length: nodeCount }, (_, node) => node));
  const order: number[] = [];
  while (left.size > 0) {
    const live = links.filter(({ from, to }) => left.has(from) && left.has(to));
    const weightAt = (end: "from" | "to", node: number) =>
      live.reduce((sum, link) => sum + (link[end] === node ? link.weight : 0), 0);
    const inwardShare = (node: number) => weightAt("to", node) / (weightAt("to", node) + weightAt("from", node) || 1);
    const shares = new Map([...left].map((node) => [node, inwardShare(node)]));
    const next = [...left].reduce((a, b) => shares.get(b)! < shares.get(a)! ? b : a);
    left.delete(next);
    order.push(next);
  }
  return order;
}

/** For each node, those that it reaches in two steps or more. */
function reachableByDetour(order: readonly number[], forward: readonly Arrow[]): Set<number>[] {
  const targetsOf = (node: number) => forward.filter(({ from }) => from === node).map(({ to }) => to);
  const beyond: Set<number>[] = [];
  for (const node of [...order].reverse()) {
    beyond[node] = new Set(targetsOf(node).flatMap((next) => [...targetsOf(next), ...beyond[next]]));
  }
  return beyond;
}

/** Shortens the arrows of a node that imports from more than import it, by moving it down to just above those. */
function sinkTowardsTargets(rows: number[][], forward: readonly Arrow[], perRow: number): void {
  const rowOf = (node: number) => rows.findIndex((row) => row.includes(node));
  for (const node of rows.flat().reverse()) {
    const targets = forward.filter(({ from }) => from === node).map(({ to }) => rowOf(to));
    if (targets.length <= forward.filter(({ to }) => to === node).length) continue;
    const now = rowOf(node);
    const lowest = rows.findLastIndex((row, index) => index < Math.min(...targets) && row.length < perRow);
    if (lowest > now && rows[now].length > 1) rows[lowest].push(...rows[now].splice(rows[now].indexOf(node), 1));
  }
}

function rowsOf(order: readonly number[], forward: readonly Arrow[], perRow: number): number[][] {
  const sourcesOf = (node: number) => forward.filter(({ to }) => to === node).map(({ from }) => from);
  const isLinked = (node: number) => forward.some(({ from, to }) => from === node || to === node);
  const rows: number[][] = [];
  for (const node of order.filter(isLinked)) {
    let row = rows.findLastIndex((nodes) => nodes.some((above) => sourcesOf(node).includes(above))) + 1;
    while (rows[row]?.length >= perRow) row++;
    (rows[row] ??= []).push(node);
  }
  sinkTowardsTargets(rows, forward, perRow);
  // Each node goes under the middle of its importers, which keeps most lines from crossing.
  const offsets = new Map<number, number>();
  const middleOf = (node: number) =>
    sourcesOf(node).reduce((sum, source) => sum + offsets.get(source)!, 0) / (sourcesOf(node).length || 1);
  for (const row of rows) {
    row.sort((a, b) => middleOf(a) - middleOf(b));
    row.forEach((node, index) => offsets.set(node, index - (row.length - 1) / 2));
  }
  const loose = order.filter((node) => !isLinked(node));
  while (loose.length > 0) rows.push(loose.splice(0, perRow));
  return rows;
}
