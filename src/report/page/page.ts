import { createHash } from "node:crypto";
import { ADDRESS_SCRIPT } from "./address.ts";
import { type Content, html, Markup } from "./markup.ts";
import { THEME } from "./theme.ts";

/** A longer list starts folded. */
export const MAX_UNFOLDED_ITEMS = 30;

export interface PageParts {
  title: string;
  body: Content;
  /** Constants of ours, never data. */
  style: string;
  script: string;
}

/** One offline file. Its policy lets it load nothing, and run no script but its own. */
export function pageOf({ title, body, style, script: ownScript }: PageParts): string {
  const script = ADDRESS_SCRIPT + ownScript;
  const scriptHash = createHash("sha256").update(script).digest("base64");
  const policy = `default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${scriptHash}'; img-src data:; ` +
    "base-uri 'none'; form-action 'none'";
  const head = html`
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <meta name="color-scheme" content="light dark">
    <link rel="icon" href="data:,">
    <title>${title}</title>
    ${new Markup(`<style>${THEME}${style}</style>`)}
  `;
  return `<!doctype html>\n<html lang="en">\n<head>${head.source}</head>\n<body>${html`${body}`.source}` +
    `<script>${script}</script>\n</body>\n</html>\n`;
}

export function section(id: string, title: string, content: Content): Markup {
  return html`<section aria-labelledby="${id}"><h2 id="${id}">${title}</h2>${content}</section>`;
}

/** A narrow screen may break it after each slash, so that it need not cut a name in two. */
export function breakable(text: string): Content {
  return text.split(/(?<=\/)/).map((part, index) => index === 0 ? part : html`<wbr>${part}`);
}

/** A path, with or without its lines. */
export function place(text: string): Markup {
  return html`<code>${breakable(text)}</code>`;
}

/** A folded list, or nothing if it has no item. */
export function foldedList(title: string, items: readonly Content[], open = false): Content {
  return items.length > 0 && html`
    <details class="card fold" ${open && "open"}>
      <summary>${breakable(title)} <span class="count">${items.length}</span></summary>
      <ul class="rows">${items.map((item) => html`<li>${item}</li>`)}</ul>
    </details>
  `;
}

export function tile(value: string | number, label: string, tone = ""): Markup {
  return html`<li class="${tone}"><b>${value}</b> ${label}</li>`;
}

export function table(columns: readonly string[], rows: Content): Markup {
  const head = columns.map((column) => html`<th>${column}</th>`);
  return html`
    <table>
      <thead>
        <tr>${head}</tr>
      </thead>
      <tbody>${rows}</tbody>
    </table>
  `;
}
