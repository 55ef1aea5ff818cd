// A backtracking engine is slow where a pattern can match one text in many ways and then fail. One loop with two
// ways round it on the same text is exponential; two loops in a row that can share out a text are polynomial.
import { automatonOf, type State } from "./regex_automaton.ts";
import { ANY_CHAR, type CharSet, parseRegex } from "./regex_syntax.ts";

export type Growth = "exponential" | "polynomial";

/** Keeps the analysis linear in the pattern's length. What was found by then is reported. */
const STEPS_PER_CHARACTER = 500;

class OutOfSteps extends Error {}

/** How the time to search a hostile text can grow with its length, if that is worse than linear. */
export function backtrackingOf(source: string, flags = ""): Growth | undefined {
  const pattern = /[*+]|,\}/.test(source) ? parseRegex(source, flags) : undefined;
  if (!pattern) return undefined;
  let stepsLeft = STEPS_PER_CHARACTER * source.length;
  const spend = (steps: number) => {
    stepsLeft -= steps;
    if (stepsLeft < 0) throw new OutOfSteps();
  };
  let growth: Growth | undefined;
  try {
    const loops = new Loops(automatonOf(pattern, spend), spend);
    if (loops.haveOverlap()) growth = "polynomial";
    if (loops.haveFork()) growth = "exponential";
  } catch (error) {
    if (!(error instanceof OutOfSteps)) throw error;
  }
  return growth;
}

/** The states that lie on a cycle after which the match can still fail. */
class Loops {
  /** For each of them, all states that it leads to. */
  private readonly reach = new Map<State, Set<State>>();

  constructor(states: State[], private readonly spend: (steps: number) => void) {
    // Every cycle has a step back, so a long run of plain characters costs nothing here.
    const closers = states.filter((state) => !state.accepts && state.next.some((next) => next.id <= state.id));
    const starts = new Set(closers.flatMap((closer) => closer.next.filter((next) => next.id <= closer.id)));
    for (const state of new Set([...starts, ...closers])) {
      const reached = this.reachedFrom(state);
      if (reached.has(state)) this.reach.set(state, reached);
    }
  }

  /** Whether some text leads from a state back to itself along two different routes. */
  haveFork(): boolean {
    return [...this.reach.keys()].some((state) =>
      this.inStep([state, state], ([a, b], hasForked) => hasForked && a === state && b === state)
    );
  }

  /** Whether one text goes round a loop, from there to a later loop, and round that too. */
  haveOverlap(): boolean {
    for (const [early, reached] of this.reach) {
      for (const [late, reachedLater] of this.reach) {
        this.spend(1);
        if (!(early.set & late.set) || !reached.has(late) || reachedLater.has(early)) continue;
        if (this.inStep([early, late, early], ([a, b, c]) => a === early && b === late && c === late)) return true;
      }
    }
    return false;
  }

  private reachedFrom(start: State): Set<State> {
    const reached = new Set(this.stepsFrom(start, ANY_CHAR));
    for (const state of reached) for (const next of this.stepsFrom(state, ANY_CHAR)) reached.add(next);
    return reached;
  }

  private stepsFrom(state: State, set: CharSet, lastId = Infinity): State[] {
    this.spend(state.next.length + 1);
    return state.next.filter((next) => next.id <= lastId && !next.accepts && next.set & set);
  }

  /** States are numbered in the pattern's order, so none after this one leads back to `state`. */
  private endOfLoop(state: State): number {
    this.spend(this.reach.size);
    return [...this.reach].reduce((end, [{ id }, reached]) => reached.has(state) ? Math.max(end, id) : end, 0);
  }

  /**
   * Moves walkers over one and the same text, in every way, until `isGoal` holds for their places. The first two stay
   * in their loops, and a third goes no further than the second.
   */
  private inStep(start: State[], isGoal: (places: State[], hasForked: boolean) => boolean): boolean {
    const [first, second] = start.slice(0, 2).map((state) => this.endOfLoop(state));
    const seen = new Set<string>();
    const queue = [{ places: start, hasForked: false }];
    for (const from of queue) {
      for (const places of this.moves(from.places, [first, second, second], ANY_CHAR)) {
        const hasForked = from.hasForked || forks(from.places[0], places);
        if (isGoal(places, hasForked)) return true;
        const key = `${hasForked} ${places.map((state) => state.id)}`;
        if (!seen.has(key)) queue.push({ places, hasForked });
        seen.add(key);
      }
    }
    return false;
  }

  private moves([walker, ...others]: State[], [lastId, ...lastIds]: number[], set: CharSet): State[][] {
    if (!walker) return [[]];
    return this.stepsFrom(walker, set, lastId).flatMap((next) => {
      const rests = this.moves(others, lastIds, set & next.set);
      this.spend(rests.length);
      return rests.map((rest) => [next, ...rest]);
    });
  }
}

/** Whether two walkers that stood on `from` have taken, or could have taken, different steps. */
function forks(from: State, [a, b]: State[]): boolean {
  return a !== b || from.next.indexOf(a) !== from.next.lastIndexOf(a);
}
