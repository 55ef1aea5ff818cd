// The little of GitHub's REST API that the action uses.
import { type Api, connect, hasStatus, type ONCE } from "../api.ts";
import { variable } from "../job.ts";
import type { Thread } from "../summary.ts";

/** A comment on the pull request as a whole, or on its lines. */
export interface Comment {
  id: number;
  body: string;
  html_url: string;
  created_at: string;
  /** Null once the account is deleted. */
  user: { login: string } | null;
}

export interface Pull {
  number: number;
  title: string;
  body: string | null;
  draft: boolean;
  base: { ref: string };
  head: { sha: string; ref: string; repo: { full_name: string } | null };
}

export interface WorkflowRun {
  id: number;
  status: string;
  head_sha: string;
  head_repository: { full_name: string } | null;
}

interface Access {
  apiUrl: string;
  token: string;
  /** The user that the token writes as. */
  botLogin: string;
  /** "owner/name". */
  repository: string;
}

const NEW_BASE = ["base_ref_changed", "base_ref_force_pushed", "automatic_base_change_succeeded"];

export class PullRequest implements Thread {
  readonly api: Api;
  readonly repository: string;
  readonly #botLogin: string;

  constructor({ apiUrl, token, botLogin, repository }: Access, readonly number: number) {
    this.api = connect(apiUrl, token);
    this.repository = repository;
    this.#botLogin = botLogin;
  }

  isOurs({ user }: Comment): boolean {
    return user?.login === this.#botLogin;
  }

  /** `path` starts after the repository. */
  async request<Reply>(method: string, path: string, parameters: object = {}): Promise<Reply> {
    return (await this.api.request(`${method} /repos/${this.repository}/${path}`, { ...parameters })).data;
  }

  list<Item>(path: string): Promise<Item[]> {
    return this.api.paginate<Item>(`GET /repos/${this.repository}/${path}`, { per_page: 100 });
  }

  read(): Promise<Pull> {
    return this.request("GET", `pulls/${this.number}`);
  }

  /** `issues` gives the comments of the conversation, and `pulls` those on lines. */
  comments(kind: "issues" | "pulls"): Promise<Comment[]> {
    return this.list(`${kind}/${this.number}/comments`);
  }

  async ownComments(): Promise<Comment[]> {
    return (await this.comments("issues")).filter((comment) => this.isOurs(comment));
  }

  create(body: string, options: typeof ONCE): Promise<unknown> {
    return this.request("POST", `issues/${this.number}/comments`, { body, ...options });
  }

  update(id: number, body: string): Promise<unknown> {
    return this.request("PATCH", `issues/comments/${id}`, { body });
  }

  /** Whether it has been pointed at another branch since then, or its base has been rewritten. */
  async hasNewBaseSince(time: string): Promise<boolean> {
    const events = await this.list<{ event: string; created_at: string }>(`issues/${this.number}/timeline`);
    return events.some(({ event, created_at }) => NEW_BASE.includes(event) && created_at >= time);
  }

  async mayWrite(login: string): Promise<boolean> {
    try {
      const path = "collaborators/{username}/permission";
      const { permission } = await this.request<{ permission: string }>("GET", path, { username: login });
      return permission === "admin" || permission === "write";
    } catch (error) {
      if (hasStatus(error, 404)) return false;
      throw error;
    }
  }

  /** The reviewing workflow's newest run for this pull request's branch, among those that `filter` leaves. */
  async newestRun(
    { head }: Pull,
    filter: { head_sha: string } | { created: string },
  ): Promise<WorkflowRun | undefined> {
    // The input may be a whole `github.workflow_ref`.
    const workflow = variable("ELENCHUS_WORKFLOW");
    const workflow_id = /([^/]+?\.ya?ml)(@|$)/.exec(workflow)?.[1] ?? workflow;
    const { workflow_runs } = await this.request<{ workflow_runs: WorkflowRun[] }>(
      "GET",
      "actions/workflows/{workflow_id}/runs",
      { workflow_id, event: "pull_request", branch: head.ref, per_page: 100, ...filter },
    );
    return workflow_runs.find((run) => run.head_repository?.full_name === head.repo?.full_name);
  }
}
