import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Refusal } from "../../src/base/refusal.ts";
import { parseArguments, takeScope } from "../../src/cli/arguments.ts";
import { COMMANDS } from "../../src/cli/commands.ts";
import { readRequest } from "../../src/cli/request.ts";

const OPTIONS = {
  format: { choices: ["json", "html"], help: "" },
  base: { value: "REF", help: "" },
  all: { help: "" },
};
const parse = (line) => parseArguments(line.split(" "), OPTIONS, "elenchus try");

function isUsageError(advice) {
  return (error) => {
    assert.equal(error.code, "USAGE");
    assert.match(`${error.message} ${error.next}`, advice);
    return true;
  };
}

Deno.test("options stand anywhere, in either spelling, until --", () => {
  assert.deepEqual(parse("a --format=JSON - --base main~1 --all -- --base"), {
    positionals: ["a", "-", "--base"],
    options: { format: "json", base: "main~1", all: true },
  });
});

Deno.test("--root and --data-dir are taken from before and after the command", () => {
  assert.deepEqual(takeScope("--root a graph --data-dir x --root=b=c . --data-dir=y -- --root d".split(" ")), {
    roots: ["a", "b=c"],
    dataDir: "y",
    rest: ["graph", ".", "--", "--root", "d"],
  });
});

Deno.test("an empty or missing root is an error, never an open sandbox", () => {
  for (const argv of [["--root"], ["--root", ""], ["--root="], ["--root", "--data-dir", "x"]]) {
    assert.throws(() => takeScope(argv), isUsageError(/--root needs a value/));
  }
});

Deno.test("a wrong option is answered with the right one", () => {
  const cases = {
    "--fromat json": /Did you mean --format\?/,
    "-format json": /Did you mean --format\?/,
    "--json": /Did you mean --format json\?/,
    "--datadir x": /Did you mean --data-dir\?/,
    "--format jsno": /Did you mean json\? Use one of: json, html/,
    "--format": /Write --format json\|html/,
    "--base --all": /--base needs a value/,
    "--all=no": /takes no value/,
    "--constructor": /no option --constructor. `elenchus try --help`/,
  };
  for (const [line, advice] of Object.entries(cases)) assert.throws(() => parse(line), isUsageError(advice));
});

Deno.test("a wrong command is answered with the right one, and never starts the server", async () => {
  const cases = {
    "docter": /Did you mean `elenchus doctor`/,
    "conf": /Did you mean `elenchus config`/,
    "version": /Did you mean `elenchus --version`/,
    "serve": /With no command/,
    "./project": /--root \.\/project/,
    "elenchus_get_issues": /elenchus call elenchus_get_issues/,
    "toString": /no command "toString"/,
    "--json doctor": /Start with `elenchus doctor`/,
    "--toolset core extra": /no command "extra"/,
    "--toolset some": /all, core/,
    "help nothing": /no command "nothing"/,
  };
  for (const [line, advice] of Object.entries(cases)) {
    await assert.rejects(readRequest(line.split(" ")), isUsageError(advice));
  }
});

Deno.test("no command means the server", async () => {
  assert.deepEqual(await readRequest([]), { kind: "serve", toolset: "all" });
  assert.deepEqual(await readRequest(["--toolset", "core"]), { kind: "serve", toolset: "core" });
});

Deno.test("every command is listed, and explains each of its options", async () => {
  const { text: overview } = await readRequest(["--help"]);
  for (const [name, load] of Object.entries(COMMANDS)) {
    const command = await load();
    assert.equal(command.usage.split(" ")[0], name);
    assert.ok(overview.includes(command.summary));
    const { text } = await readRequest([name, "--nonsense", "--help"]);
    assert.ok(text.includes(`Usage: elenchus ${name}`), text);
    for (const option of [...Object.keys(command.options), "root"]) assert.ok(text.includes(`\n  --${option} `));
    for (const argv of [["help", name], ["-h", name]]) assert.equal((await readRequest(argv)).text, text);
  }
});

Deno.test("any words are parsed or refused, never a crash", async () => {
  const word = fc.oneof(fc.constantFrom("--", "-", "--root", "--format", "--all", "--__proto__", "json"), fc.string());
  const property = fc.property(fc.array(word), (argv) => {
    try {
      const { options } = parseArguments(takeScope(argv).rest, OPTIONS, "elenchus try");
      return Object.keys(options).every((name) => name in OPTIONS);
    } catch (error) {
      return error instanceof Refusal;
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});
