// Every limit that a user can meet. docs/settings.md states the commonest, from these values.

/** A larger file is skipped by name, and costs the verdict if it is source. */
export const MAX_FILE_BYTES = 4 * 1024 * 1024;
/** The same for a file with more lines. */
export const MAX_FILE_LINES = 250_000;
/** A Jupyter notebook with its outputs. The sources of its cells are held to the limits of a file. */
export const MAX_NOTEBOOK_BYTES = 64 * 1024 * 1024;
/** A longer line cannot be served within one reply. */
export const MAX_LINE_BYTES = 16_000;
/** Files in one session's target. */
export const MAX_TARGET_FILES = 20_000;
/** Files and folders that one walk of a workspace may visit. */
export const MAX_WALK_ENTRIES = 250_000;
/** Text of a workspace that is kept in memory between searches. Further files are read again for each. */
export const MAX_KEPT_TEXT_CHARS = 96_000_000;
/** Folder levels below the workspace. */
export const MAX_DEPTH = 100;
/** Code nested deeper in the syntax tree gives no leads and no outline: searching it takes quadratic time. */
export const MAX_SYNTAX_DEPTH = 400;
/** A reply, unless it holds a page for a client that is known to pass on more, or the caller raised `maxTokens`. */
export const MAX_REPLY_BYTES = 32_000;
export const MAX_PAGE_TOKENS = 20_000;
/** `ranges` in one call. */
export const MAX_RANGES = 100;
/** Queries in one search. */
export const MAX_QUERIES = 50;
export const MAX_QUERY_CHARS = 500;
/** The arguments of one call, as JSON. */
export const MAX_INPUT_BYTES = 4 * 1024 * 1024;
/** One citation's `evidence`. */
export const MAX_EVIDENCE_CHARS = 20_000;
/** Locations in a finding's `via`. Further ones are left out, and the reply says so. */
export const MAX_VIA = 6;
/** A quote that is not a whole line. */
export const MIN_QUOTE_CHARS = 12;
/** How long a call waits for another process to finish with the same session. */
export const MAX_LOCK_WAIT_MS = 30_000;
/** Parsed code kept under cache/index/. What was used least recently goes first. */
export const MAX_INDEX_CACHE_BYTES = 512 * 1024 * 1024;
/** One file's parse, in seconds. A file that needs longer is reported as not analysed. */
export const MAX_PARSE_SECONDS = 20;
/** Parser threads. On a large project each holds over 100 MB. */
export const MAX_PARSER_THREADS = 2;
/** A file in git that is read at all, if only to see what kind of file it is. */
export const MAX_STORED_FILE_BYTES = 64 * 1024 * 1024;
/** A git commit or tree, or a stored object that a reviewed file must be rebuilt from. */
export const MAX_GIT_OBJECT_BYTES = 128 * 1024 * 1024;
/** Content of the deleted or the added files, whichever are fewer, compared for renames. Past it, a rename is a deletion and an addition. */
export const MAX_RENAME_BYTES = 32 * 1024 * 1024;
/** Added files times deleted files compared for likeness. Past it, only unedited renames are found. */
export const MAX_RENAME_PAIRS = 4_000_000;
/** Files and folders of one commit that are inside the workspace. */
export const MAX_TRACKED_FILES = 1_000_000;
/** The Markdown report, unless it is asked for in full. GitHub takes 65,536 characters in a comment. */
export const MAX_COMMENT_BYTES = 65_000;
/** What a list, a brief or a report may take of one reply. */
export const MAX_TEXT_BYTES = 24_000;
/** Results in a SARIF report. GitHub code scanning keeps no more. */
export const MAX_SARIF_RESULTS = 5_000;
/** Those results as compact JSON, which keeps the file under GitHub's 10 MB after gzip. */
export const MAX_SARIF_BYTES = 9_000_000;
/** One line of the protocol. It is well above a call's limit, so that an oversized call is refused by name. */
export const MAX_MESSAGE_BYTES = 32 * 1024 * 1024;
/** One glob, in .elenchus.json or in a call. */
export const MAX_GLOB_CHARS = 1_000;
/** Globs in one list. Each choice in braces counts as one. */
export const MAX_GLOBS = 1_000;
/** `**` in one line of .gitignore or .gitattributes. A line with more is not applied. */
export const MAX_PATTERN_GLOBSTARS = 3;
/** Settings that GIT_CONFIG_COUNT may give. */
export const MAX_GIT_VARIABLES = 32;
/** Brackets and separators in a file that is parsed. One with more is served, but reported as not analysed. */
export const MAX_PARSED_MARKS = 500_000;
/** The same, on one line. */
export const MAX_PARSED_LINE_MARKS = 100_000;
/** Source that one call parses to check suggested fixes. Further findings are kept without theirs. */
export const MAX_SUGGESTION_PARSED_CHARS = 8_000_000;
/** Items in one list of a round, such as `issuesRaised`. */
export const MAX_ROUND_ITEMS = 2_000;
/** Definitions whose callers one call looks for, gravest finding first. Further findings have no impact. */
export const MAX_TRACED_FINDINGS = 100;
/** The reason for a decision, and the name of who made it. */
export const MAX_DECISION_CHARS = 2_000;
/** The `findingsFile` of a triage. */
export const MAX_FINDINGS_BYTES = 64 * 1024 * 1024;
/** The results in that file. */
export const MAX_TRIAGE_RESULTS = 20_000;
/** Criteria and checkboxes of REVIEW.md in one review. */
export const MAX_QUESTIONS = 200;
/** One criterion. A longer checkbox is cut. */
export const MAX_QUESTION_CHARS = 2_000;
/** The `description` of a change, which is all that GitHub allows. */
export const MAX_DESCRIPTION_CHARS = 65_536;
/** Verifiers that each read all of a change. */
export const MAX_READERS = 3;
/** Of the shared record: one review or decision, or one page of a key's index, once inflated. */
export const MAX_RECORD_BYTES = 16 * 1024 * 1024;
/** The signed part of a key's index, which is all that is read of a key that is not trusted. */
export const MAX_RECORD_INDEX_BYTES = 1024 * 1024;
/** All the pages of one key's index. */
export const MAX_RECORD_ROWS_BYTES = 128 * 1024 * 1024;
