import { plural } from "../../base/text.ts";
import type { Finding } from "../model/findings.ts";
import {
  type FileCoverage,
  hasUnreadLines,
  LINE_STATES,
  type LineCounts,
  type ReportCoverage,
} from "../model/coverage.ts";
import { LINE_STATE_LABELS, lineCountsInWords } from "../model/wording.ts";
import { foldersOf } from "../page/folders.ts";
import { type Content, html, type Markup } from "../page/markup.ts";
import { foldedList, MAX_UNFOLDED_ITEMS, place } from "../page/page.ts";

/** Up to this many rows are shown. More files are folded into as many folders. */
const MAX_ROWS = 30;

/** A bar for each file, as long as its lines in scope and coloured by what became of them. */
export function coveragePicture(coverage: ReportCoverage, open: readonly Finding[]): Content {
  const skipped = (source: boolean) =>
    coverage.skipped.filter((entry) => entry.source === source)
      .map(({ path, reason }) => html`${place(path)} <small>${reason}</small>`);
  const unread = skipped(true);
  for (const { path, lines } of coverage.files.filter(hasUnreadLines)) {
    unread.push(html`${place(path)} <small>${lineCountsInWords(lines)}</small>`);
  }
  const legend = LINE_STATES.filter((state) => coverage.lines[state] > 0)
    .map((state) =>
      html`<li class="${state}"><i></i>${plural(coverage.lines[state], "line")} ${LINE_STATE_LABELS[state]}</li>`
    );
  const picture = html`
    ${bar(coverage.lines, "whole", 100)}
    <ul class="legend">${legend}</ul>
    <ul class="files">${rowsOf(coverage.files, open)}</ul>
  `;
  return [
    html`<div class="card pad">${coverage.files.length > 0 ? picture : "No file was in scope."}</div>`,
    foldedList("Not read", unread, unread.length <= MAX_UNFOLDED_ITEMS),
    foldedList("Skipped at no cost to the verdict", skipped(false)),
  ];
}

function rowsOf(files: readonly FileCoverage[], open: readonly Finding[]): Content {
  const findingsIn = Map.groupBy(open, ({ path }) => path);
  const fileRows = (files: readonly FileCoverage[]) => {
    const longest = files.reduce((most, file) => Math.max(most, file.linesInScope), 1);
    return files.map((file) => {
      const name = html`${place(file.path)} ${file.change && html`<small>${file.change}</small>`}`;
      return html`<li>${row(name, file, findingsIn.get(file.path) ?? [], longest)}</li>`;
    });
  };
  if (files.length <= MAX_ROWS) return fileRows(files);

  const byPath = new Map(files.map((file) => [file.path, file]));
  const folders = [...foldersOf([...byPath.keys()], MAX_ROWS)].map(([folder, paths]) => {
    const inside = paths.map((path) => byPath.get(path)!);
    return { folder, inside, total: sumOf(inside), findings: open.filter(({ path }) => paths.includes(path)) };
  });
  const longest = Math.max(1, ...folders.map(({ total }) => total.linesInScope));
  return folders.map(({ folder, inside, total, findings }) => {
    const name = html`${place(folder)} <small>${plural(inside.length, "file")}</small>`;
    const unreadFirst = inside.sort((a, b) => Number(hasUnreadLines(b)) - Number(hasUnreadLines(a)));
    return html`
      <li>
        <details>
          <summary>${row(name, total, findings, longest)}</summary>
          <ul class="files">${fileRows(unreadFirst)}</ul>
        </details>
      </li>
    `;
  });
}

type Total = Pick<FileCoverage, "lines" | "linesRead" | "linesInScope">;

function sumOf(files: readonly FileCoverage[]): Total {
  const sum = (count: (file: FileCoverage) => number) => files.reduce((total, file) => total + count(file), 0);
  return {
    lines: Object.fromEntries(LINE_STATES.map((state) => [state, sum(({ lines }) => lines[state] ?? 0)])),
    linesRead: sum(({ linesRead }) => linesRead),
    linesInScope: sum(({ linesInScope }) => linesInScope),
  };
}

/** `findings` are worst first. */
function row(name: Markup, total: Total, findings: readonly Finding[], longest: number): Markup {
  return html`
    <span class="file">
      <span>${name}</span>
      <small class="flag ${findings[0]?.severity.toLowerCase()}">${findings.length > 0 &&
        `${findings.length} open`}</small>
      ${bar(total.lines, "", Math.max(2, 100 * total.linesInScope / longest))}
      <small>${total.linesRead} of ${total.linesInScope} read</small>
    </span>
  `;
}

function bar(lines: Partial<LineCounts>, kind: string, percentWide: number): Markup {
  const label = lineCountsInWords(lines) || "no lines";
  const parts = LINE_STATES.map((state) =>
    Boolean(lines[state]) && html`<i class="${state}" style="flex: ${lines[state]}"></i>`
  );
  const width = percentWide.toFixed(1);
  return html`
    <span class="bar ${kind}" style="width: ${width}%" role="img" aria-label="${label}"
      title="${label}">${parts}</span>
  `;
}
