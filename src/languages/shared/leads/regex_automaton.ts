import { ANY_CHAR, type CharSet, type Pattern } from "./regex_syntax.ts";

/** One place in a pattern that consumes a character. */
export interface State {
  id: number;
  set: CharSet;
  /** A state that can be reached in two ways, as in `(a+)+`, is listed twice. */
  next: State[];
  /** From here the match cannot fail any more, so nothing before it is tried again. */
  accepts: boolean;
}

interface Fragment {
  first: State[];
  last: State[];
  optional: boolean;
}

/** Counted repeats are unrolled this far, which is enough to show whether their copies overlap. */
const MAX_COPIES = 4;
const EMPTY: Fragment = { first: [], last: [], optional: true };

/**
 * The position automaton of a pattern. The first state stands for the search, which tries the pattern at every
 * offset. `spend` is told of all work, and throws to stop it.
 */
export function automatonOf(pattern: Pattern, spend: (steps: number) => void): State[] {
  const states: State[] = [];
  const conditions = new Set<State>();

  function single(set: CharSet): Fragment {
    const state = { id: states.length, set, next: [], accepts: false };
    states.push(state);
    return { first: [state], last: [state], optional: false };
  }

  function link(from: Fragment, to: Fragment): void {
    spend((from.last.length + 1) * (to.first.length + 1));
    for (const state of from.last) for (const next of to.first) state.next.push(next);
  }

  function join(a: Fragment, b: Fragment): Fragment {
    link(a, b);
    return {
      first: a.optional ? [...a.first, ...b.first] : a.first,
      last: b.optional ? [...a.last, ...b.last] : b.last,
      optional: a.optional && b.optional,
    };
  }

  function repeat(copy: () => Fragment, min: number, max: number): Fragment {
    const isEndless = max === Infinity;
    const required = Math.min(isEndless ? min - 1 : min, MAX_COPIES);
    const start = Array.from({ length: required }, copy).reduce(join, EMPTY);
    if (max <= min) return start;
    const rest = copy();
    if (isEndless) link(rest, rest);
    return join(start, { ...rest, optional: rest.optional || !isEndless || min === 0 });
  }

  function build(part: Pattern, isAtomic: boolean): Fragment {
    spend(1);
    switch (part.kind) {
      case "chars":
        return single(part.set);
      case "condition": {
        const condition = single(0n);
        conditions.add(condition.first[0]);
        return { ...condition, optional: true };
      }
      case "atomic":
        return build(part.body, true);
      case "repeat":
        return repeat(() => build(part.body, isAtomic), part.min, isAtomic ? Math.max(part.min, 1) : part.max);
      case "sequence":
        return part.parts.map((each) => build(each, isAtomic)).reduce(join, EMPTY);
      case "choice":
        return either(part.parts.map((each) => build(each, isAtomic)));
    }
  }

  const search = repeat(() => single(ANY_CHAR), 0, Infinity);
  for (const state of join(search, build(pattern, false)).last) {
    state.accepts = !state.next.some((next) => conditions.has(next));
  }
  return states;
}

function either(branches: Fragment[]): Fragment {
  return {
    first: branches.flatMap((branch) => branch.first),
    last: branches.flatMap((branch) => branch.last),
    optional: branches.some((branch) => branch.optional),
  };
}
