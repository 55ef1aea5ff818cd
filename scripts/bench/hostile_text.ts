// Masking and quote search on text built to make them slow. Ten times the text must cost about ten times the time.
import { maskFile } from "../../src/secrets/mask.ts";
import { findQuote } from "../../src/quotes/find_quote.ts";
import { decodeSource, skipReasonOf } from "../../src/workspace/source.ts";

const SEEDS = [
  ...[
    "a",
    "A1",
    " ",
    "\n",
    "-",
    ".",
    '"',
    "`",
    "` ",
    "~",
    "\\",
    "1: ",
    "... ",
    "a ... ",
    "// ... ",
    "a\n",
    "a\n...\n",
    "@@ ",
  ],
  ...["key", "key=", "key:", 'key="', "password", "password=", "password: a1 ", 'password=\\"', "token: a\n", "a=b;"],
  ...[
    "eyJ",
    "eyJaaaaaaaa.",
    "://a:",
    "sk-",
    "SG.",
    "Bearer ",
    "curl ",
    "host=a;",
    "${",
    "{a",
    "`a` b ",
    "```\n",
    "\0a",
  ],
  ...[
    '"password" ',
    "name: password\n",
    '<a name="password">',
    "login(a, ",
    "<password> ",
    "insert into a (password) values (",
    "7z mysql ",
    "login(a,\n",
    "login(a, {}, (), ",
    "mysqladmin   \\\n",
    "secrets:\n a: ",
    "secrets: {a: ",
    "echo a | chpasswd ",
    "secret: Zq7Xk2Lp9vTb4NwR8s\n",
    "Ab1!cdef ",
  ],
  ...["kind: Secret\ndata: {", "kind: Secret\ndata:\n a: b\n", "Zq7Xk2Lp9vTb4NwR8s,"],
  "-----BEGIN " + "PRIVATE KEY-----\n",
];
const OPENINGS = ["", 'password = "', "password: ", "-----BEGIN " + "PRIVATE KEY-----\n", "// Code generated ", "`"];

const fill = (seed: string, size: number) => seed.repeat(Math.ceil(size / seed.length)).slice(0, size);

const JOBS: Record<string, (opening: string, seed: string, size: number) => unknown> = {
  "mask prose": (opening, seed, size) => maskFile(opening + fill(seed, size), "a.md"),
  "mask configuration": (opening, seed, size) => maskFile(opening + fill(seed, size), "a.yml"),
  "decode and classify": (opening, seed, size) =>
    skipReasonOf("a.js", decodeSource("a.js", new TextEncoder().encode(opening + fill(seed, size)))),
  "find a quote (1/26 of the size)": (opening, seed, size) =>
    findQuote(fill(seed, size).split("\n"), `${opening}${fill(seed, size / 26)}!`, { startLine: 1, endLine: 1 }),
};

function millisecondsOf(job: () => unknown): number {
  const start = performance.now();
  job();
  return Math.round(performance.now() - start);
}

console.log("| Job | Slowest input | 50 KB | 500 KB |\n| --- | --- | --- | --- |");
for (const [name, job] of Object.entries(JOBS)) {
  const inputs = OPENINGS.flatMap((opening) => SEEDS.map((seed) => ({ opening, seed })))
    .map(({ opening, seed }) => ({ opening, seed, small: millisecondsOf(() => job(opening, seed, 50_000)) }));
  const suspects = inputs.sort((a, b) => b.small - a.small).slice(0, 8)
    .map((input) => ({ ...input, large: millisecondsOf(() => job(input.opening, input.seed, 500_000)) }));
  const [{ opening, seed, small, large }] = suspects.sort((a, b) => b.large - a.large);
  console.log(`| ${name} | ${JSON.stringify(opening + seed + seed)}… | ${small} ms | ${large} ms |`);
}
