// The limits that an ordinary project can meet, with the values that the code has.
import * as limits from "../../src/base/limits.ts";

const count = (value: number) => value.toLocaleString("en-US");
const size = (bytes: number) => `${bytes / 2 ** 20} MiB`;

export function limitList(): string {
  const sentences = [
    `A file may have ${size(limits.MAX_FILE_BYTES)} and ${count(limits.MAX_FILE_LINES)} lines, ` +
    `and a notebook ${size(limits.MAX_NOTEBOOK_BYTES)} with its outputs.`,
    `A line may have ${count(limits.MAX_LINE_BYTES)} bytes once its literals are cut. A longer one counts as unread.`,
    `A target may have ${count(limits.MAX_TARGET_FILES)} files, and a project ${count(limits.MAX_WALK_ENTRIES)} ` +
    `files and folders that are not ignored, up to ${limits.MAX_DEPTH} levels deep.`,
    `A file that takes over ${limits.MAX_PARSE_SECONDS} seconds to parse is still served, and is listed as not analysed.`,
    `A review may have ${limits.MAX_QUESTIONS} questions of ${count(limits.MAX_QUESTION_CHARS)} characters each, ` +
    `and a description of ${count(limits.MAX_DESCRIPTION_CHARS)} characters.`,
    `A triage may import ${count(limits.MAX_TRIAGE_RESULTS)} results, from a file of ${
      size(limits.MAX_FINDINGS_BYTES)
    }.`,
    `A call's arguments may have ${size(limits.MAX_INPUT_BYTES)}.`,
    `One shared review or decision may have ${size(limits.MAX_RECORD_BYTES)}.`,
    `A Markdown report is shortened to ${count(limits.MAX_COMMENT_BYTES)} bytes, ` +
    `and a SARIF report to its ${count(limits.MAX_SARIF_RESULTS)} worst results.`,
  ];
  return sentences.map((sentence) => `- ${sentence}`).join("\n");
}
