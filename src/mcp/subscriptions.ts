import { Refusal } from "../base/refusal.ts";
import type { Services } from "../review/services.ts";

type Resources = typeof import("../tools/resources.ts");

/** How soon a change made by another process is noticed. */
const POLL_MS = 1_000;

/** The resources that the client watches. */
export class Subscriptions {
  readonly #versions = new Map<string, string>();
  #resources?: Resources;
  #timer?: ReturnType<typeof setInterval>;

  constructor(private readonly services: Services, private readonly notify: (uri: string) => void) {}

  add(uri: string, resources: Resources): void {
    this.#resources = resources;
    this.#versions.set(uri, resources.resourceVersion(this.services, uri));
    this.#timer ??= setInterval(
      () => this.#tell((watched, version) => version !== this.#versions.get(watched)),
      POLL_MS,
    );
  }

  remove(uri: string): void {
    this.#versions.delete(uri);
  }

  sessionChanged(id: string): void {
    this.#tell((uri) => this.#resources!.isAbout(uri, id));
  }

  close(): void {
    clearInterval(this.#timer);
  }

  #tell(changed: (uri: string, version: string) => boolean): void {
    for (const uri of this.#versions.keys()) {
      const version = this.#versionOf(uri);
      if (!changed(uri, version)) continue;
      this.#versions.set(uri, version);
      this.notify(uri);
    }
  }

  #versionOf(uri: string): string {
    try {
      return this.#resources!.resourceVersion(this.services, uri);
    } catch (error) {
      // A session that was deleted has changed, once.
      if (error instanceof Refusal) return error.code;
      throw error;
    }
  }
}
