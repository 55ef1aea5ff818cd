import { hashOf } from "../../base/hash.ts";
import { refuseUnknownReader } from "../../debate/rules/readers.ts";
import { seenBy } from "../../debate/state/readers.ts";
import type { Session } from "../../debate/state/session.ts";
import { refuseIfEnded } from "../../debate/progress/turns.ts";
import { applyDecisions } from "../../review/ledger/apply_decisions.ts";
import { followFixes } from "../../review/evidence/check_fix.ts";
import { Review } from "../../review/review.ts";
import { catchUp, type Reach } from "../../review/units/catch_up.ts";
import { blocksOf } from "./fit_reply.ts";
import { type Declaration, type Input, type Reply, type Shape, text, type Tool, tool } from "./tool.ts";
import type { Call } from "../../review/call.ts";

type SessionInput<S extends Shape> = Input<S> & { sessionId: string };

interface SessionDeclaration<S extends Shape> extends Declaration<S> {
  /** How far to look for changes on disk first. The default is the files of the plan. */
  reach?(session: Session, input: Input<S>): Reach;
  run(review: Review, input: SessionInput<S>): Reply | Promise<Reply>;
}

interface CommandOptions<S extends Shape> {
  /** The default is `records`, which only adds to the session. */
  effect?: "records" | "overwrites";
  /** An identical retry gets the same reply and adds nothing. Off where asking again means asking for more. */
  replays?: boolean;
  /** Whether the session is waiting for this very call once more, so that the same words are no retry. */
  isAskedAgain?(session: Session, input: Input<S>): boolean;
  /** Of several readers, the one that is calling. Any other caller sees the findings of none until all have spoken. */
  readerOf?(input: Input<S>): number | undefined;
  /** What an ended session does with it. The default is to refuse. */
  afterEnd?: "records" | "answers";
}

/** The session as it would be if it noticed the disk now. Nothing is stored. */
export async function viewSession(call: Call, sessionId: string, reach?: (session: Session) => Reach): Promise<Review> {
  const review = new Review(call, seenBy((await call.services.sessions.load(sessionId)).session));
  await catchUp(review, reach?.(review.session) ?? "plan");
  if (review.hasWorkspace) await applyDecisions(review, review.draft);
  return review;
}

/** For serving code without a look at the disk. A new process has yet to learn which values the session masks. */
export async function knowingSecrets(call: Call, session: Session): Promise<Review> {
  const review = new Review(call, seenBy(session));
  await catchUp(review, "nothing");
  return review;
}

export function sessionQuery<S extends Shape>(declaration: SessionDeclaration<S>): Tool {
  return tool({
    ...declaration,
    effect: "reads",
    input: { sessionId: text, ...declaration.input },
    async run(sent, call) {
      const input = sent as SessionInput<S>;
      const reach = (session: Session) => declaration.reach?.(session, input) ?? "plan";
      return await declaration.run(await viewSession(call, input.sessionId, reach), input);
    },
  });
}

/** Locks the session, folds its log, lets `run` decide, and appends one line or nothing. */
export function sessionCommand<S extends Shape>(declaration: SessionDeclaration<S> & CommandOptions<S>): Tool {
  const { name, reach, replays = true, isAskedAgain, afterEnd } = declaration;
  return tool({
    ...declaration,
    effect: declaration.effect ?? "records",
    input: { sessionId: text, ...declaration.input },
    async run(sent, call) {
      const input = sent as SessionInput<S>;
      const { sessionId } = input;
      const { store, sessions } = call.services;
      if (afterEnd === "answers") {
        const { session } = await sessions.load(sessionId);
        if (session.ended) return await declaration.run(await knowingSecrets(call, session), input);
      }
      return await store.sessions.locked(sessionId, async (log) => {
        const { session, retry } = await sessions.load(sessionId);
        const reader = declaration.readerOf?.(input);
        refuseUnknownReader(session, reader);
        const review = new Review(call, seenBy(session, reader));
        const { events, at } = review.draft;
        await catchUp(review, reach?.(review.session, input) ?? "plan");
        if (review.hasWorkspace) await applyDecisions(review, review.draft);
        if (session.ended && afterEnd === "records") await followFixes(review);
        const key = hashOf(JSON.stringify([name, input]));
        // After a change on disk, the same words are a new call.
        const isRepeat = retry?.key === key && events.length === 0;
        if (isRepeat && !isAskedAgain?.(session, input)) return retry.reply as Reply;
        if (afterEnd !== "records") refuseIfEnded(session);

        const reply = await declaration.run(review, input);
        if (events.length === 0) return reply;
        review.draft.reveal();
        call.work.signal?.throwIfAborted();
        for (const [hash, text] of review.copies) store.sessions.saveSnapshot(sessionId, hash, text);
        const cost = call.costs?.take(sessionId, blocksOf(reply, call.size));
        log.append({ at, tool: name, events, retry: replays ? { key, reply } : undefined, cost });
        await review.finish();
        call.changed(sessionId, "updated");
        return reply;
      }, call.work.signal);
    },
  });
}

/** For a tool whose answer does not come from the session, and that has something to record in it all the same. */
export async function changeSession(
  call: Call,
  { sessionId, tool: name }: { sessionId: string; tool: string },
  change: (review: Review) => void,
): Promise<void> {
  const run = (review: Review) => {
    change(review);
    return { json: {} };
  };
  await sessionCommand({ name, description: "", input: {}, replays: false, afterEnd: "answers", run })
    .run({ sessionId }, call);
}
