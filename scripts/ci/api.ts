// HTTP to a code host that fails now and then.
import { Octokit } from "@octokit/core";
import { paginateRest } from "@octokit/plugin-paginate-rest";
import { retry } from "@octokit/plugin-retry";
import { throttling } from "@octokit/plugin-throttling";

const Client = Octokit.plugin(paginateRest, retry, throttling);
export type Api = InstanceType<typeof Client>;

const REQUEST_TIMEOUT_MS = 30_000;
/** A rate limit may last an hour, and the gate must not wait that long. */
const LONGEST_WAIT_SECONDS = 120;
const TRIES = 3;
const PAUSE_MS = 2_000;
/** Asking again would get the same answer. */
const FINAL_STATUSES = [401, 404, 410, 422];

/**
 * For a request that creates something. A host may do the work and still answer 502, so such a request is repeated only
 * by `persist`, whose action looks first.
 */
export const ONCE = { request: { retries: 0 } };

/** GitLab takes the same credential, pages and rate limits as GitHub, so one client serves both. */
export function connect(baseUrl: string, token: string): Api {
  const isWorthWaiting = (seconds: number, _request: object, _client: object, retries: number) =>
    seconds <= LONGEST_WAIT_SECONDS && retries < TRIES;
  const api = new Client({
    baseUrl,
    userAgent: "elenchus-ci",
    retry: { retries: TRIES - 1 },
    throttle: { onRateLimit: isWorthWaiting, onSecondaryRateLimit: isWorthWaiting },
    request: {
      fetch: (url: string, init: RequestInit) =>
        fetch(url, { ...init, signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) }),
    },
  });
  api.hook.before("request", ({ headers }) => {
    headers.authorization = `Bearer ${token}`;
  });
  return api;
}

/** Starts `action` again from its beginning if it fails. It must be safe to repeat. */
export async function persist<T>(action: () => T | Promise<T>, tries = TRIES + 1): Promise<T> {
  for (let tried = 1;; tried++) {
    try {
      return await action();
    } catch (error) {
      if (tried >= tries || hasStatus(error, ...FINAL_STATUSES) || isRateLimit(error)) throw error;
      await pause(tried * PAUSE_MS);
    }
  }
}

export function hasStatus(error: unknown, ...statuses: number[]): boolean {
  return statuses.includes((error as { status: number }).status);
}

/** The client has already waited for as long as is worth it. */
export function isRateLimit(error: unknown): boolean {
  return hasStatus(error, 403) && /rate limit/i.test((error as Error).message);
}

export function pause(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
