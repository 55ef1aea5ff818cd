// The little of GitLab's REST API that the job uses.
import { type Api, connect, type ONCE } from "../api.ts";
import { variable } from "../job.ts";
import type { Thread } from "../summary.ts";

export interface Merge {
  title: string;
  description: string | null;
  draft: boolean;
  sha: string;
  target_branch: string;
}

interface Note {
  id: number;
  body: string;
  author: { id: number };
}

export class MergeRequest implements Thread {
  readonly #api: Api;
  readonly #path = `/projects/${variable("CI_MERGE_REQUEST_PROJECT_ID")}/merge_requests/${
    variable("CI_MERGE_REQUEST_IID")
  }`;

  constructor(token: string) {
    this.#api = connect(variable("CI_API_V4_URL"), token);
  }

  async read(): Promise<Merge> {
    return (await this.#api.request(`GET ${this.#path}`)).data;
  }

  async textsOfClosedIssues(): Promise<string[]> {
    const issues = await this.#list<{ description?: string | null }>("closes_issues");
    return issues.map(({ description }) => description ?? "");
  }

  async ownComments(): Promise<Note[]> {
    const { data: user } = await this.#api.request({ method: "GET", url: "/user" });
    return (await this.#list<Note>("notes")).filter(({ author }) => author.id === user.id);
  }

  create(body: string, options: typeof ONCE): Promise<unknown> {
    return this.#api.request(`POST ${this.#path}/notes`, { body: withoutQuickActions(body), ...options });
  }

  update(id: number, body: string): Promise<unknown> {
    return this.#api.request(`PUT ${this.#path}/notes/${id}`, { body: withoutQuickActions(body) });
  }

  #list<Item>(name: string): Promise<Item[]> {
    return this.#api.paginate<Item>(`GET ${this.#path}/${name}`, { per_page: 100 });
  }
}

/** GitLab obeys a line of a note such as `/merge` or `/approve`, but only from its first column. */
function withoutQuickActions(body: string): string {
  return body.replace(/^\/(?=\w)/gm, " /");
}
