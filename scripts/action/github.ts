// The little of GitHub's REST API that the action uses.
import { variable } from "./runner.ts";

/** A comment on the pull request as a whole, or on its lines. */
export interface Comment {
  id: number;
  body: string;
  html_url: string;
  created_at: string;
  /** Null once the account is deleted. */
  user: { login: string } | null;
}

const PAGE_SIZE = 100;

export class ApiError extends Error {
  constructor(readonly status: number, message: string) {
    super(message);
  }
}

/** `path` starts after the repository. */
export async function request<Reply>(method: string, path: string, body?: object): Promise<Reply> {
  const response = await fetch(`${variable("GITHUB_API_URL")}/repos/${variable("GITHUB_REPOSITORY")}/${path}`, {
    method,
    headers: {
      accept: "application/vnd.github+json",
      authorization: `Bearer ${variable("GITHUB_TOKEN")}`,
      "content-type": "application/json",
      "x-github-api-version": "2022-11-28",
    },
    body: body && JSON.stringify(body),
  });
  const text = await response.text();
  if (response.ok) return JSON.parse(text || "{}");
  throw new ApiError(response.status, `GitHub answered ${response.status} to ${method} ${path}: ${text.slice(0, 500)}`);
}

/** `issues` gives the comments of the conversation, and `pulls` those on lines. */
export async function commentsOf(kind: "issues" | "pulls", number: number): Promise<Comment[]> {
  const comments: Comment[] = [];
  for (let page = 1;; page++) {
    const some = await request<Comment[]>("GET", `${kind}/${number}/comments?per_page=${PAGE_SIZE}&page=${page}`);
    comments.push(...some);
    if (some.length < PAGE_SIZE) return comments;
  }
}

/** Anyone can copy a marker into a comment, so only its author shows that a comment is the action's. */
export function isOurs({ user }: Comment): boolean {
  return user?.login === variable("BOT_LOGIN");
}

export async function mayWrite(login: string): Promise<boolean> {
  try {
    const path = `collaborators/${encodeURIComponent(login)}/permission`;
    const { permission } = await request<{ permission: string }>("GET", path);
    return permission === "admin" || permission === "write";
  } catch (error) {
    if (error instanceof ApiError && error.status === 404) return false;
    throw error;
  }
}
