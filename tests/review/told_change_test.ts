// A change as its syntax trees tell it: layout is counted, and moved code is served once.
import assert from "node:assert/strict";
import { against, branch, gateJson, PASSED } from "../gate/commands.ts";
import { serverTests } from "../support/client.ts";
import { commit } from "../support/git.ts";
import { FAST, startReview } from "../support/review.ts";

const start = (server, dir) => startReview(server, dir, { ...FAST, ...against("main") });
const marked = (text) => text.match(/^[+-]\d+\|.*/gm) ?? [];
const numbered = (count, write) => Array.from({ length: count }, (_, n) => write(n)).join("");

const STEPS = numbered(
  6,
  (n) => `export function step${n}(value) {\n  const label = "step ${n}";\n  return log(label, value);\n}\n\n`,
);
const REFORMATTED = STEPS.replaceAll("  ", "\t").replaceAll('"', "'").replaceAll(";", "");

const CHECK = `func check(user User, order Order) error {
	if user.ID != order.Owner {
		return ErrForbidden
	}
	if order.Total > user.Limit {
		return ErrOverLimit
	}
	return audit.Record(user, order)
}
`;
const STAYS = "func stays() int {\n\treturn 1\n}\n";

serverTests("a change as its trees tell it", {
  async "layout alone is counted and not served, and the gate says so"(server) {
    const { dir, gate } = branch(server, { "a.js": REFORMATTED }, { "a.js": STEPS });
    const review = await start(server, dir);
    assert.deepEqual(review.started.differential.layout.files, [{ path: "a.js", lines: 24 }]);
    assert.equal(review.started.context.linesToRead, 0);
    await review.finish();
    await gate(0, PASSED);
    assert.deepEqual((await gateJson(server, dir, "--base", "main")).exempt, [{ path: "a.js", reason: "layout" }]);
  },

  async "a space that the grammar drops keeps the gate shut until it is read"(server) {
    const { dir, gate } = branch(server, { "a.sh": 'run "$dir $name"\n' }, { "a.sh": 'run "$dir$name"\n' });
    await gate(2, /covered by no review: a\.sh/);
    const review = await start(server, dir);
    assert.deepEqual(marked((await review.read()).text), ['-1| run "$dir$name"', '+1| run "$dir $name"']);
  },

  async "an edit among a new layout comes alone, in its function"(server) {
    const { dir, gate } = branch(server, { "a.js": REFORMATTED.replace("step 3", "step three") }, { "a.js": STEPS });
    const review = await start(server, dir);
    const { files, text } = await review.read();
    assert.deepEqual(files, [{ path: "a.js", ranges: [[16, 19]], reason: "changed" }]);
    assert.deepEqual(marked(text), ['-17|   const label = "step 3";', "+17| \tconst label = 'step three'"]);
    await review.finish();
    await gate(0, PASSED);
  },

  async "a later push that runs a formatter brings only its edits to read"(server) {
    const { dir, gate } = branch(server, { "a.js": STEPS }, { "README": "" });
    const resume = () => startReview(server, dir, { ...FAST, differentialConfig: { baseRef: "main", resume: true } });
    await (await resume()).finish();
    commit(dir, { "a.js": REFORMATTED.replace("step 3", "step three") });
    const review = await resume();
    assert.deepEqual((await review.read()).files, [{ path: "a.js", ranges: [[16, 19]], reason: "changed" }]);
    await review.finish();
    await gate(0, PASSED);
  },

  async "a changed secret is no layout, though both sides show one mask"(server) {
    const config = (indent, secret) => `export const db = {\n${indent}password: "${secret}",\n};\n`;
    const { dir } = branch(server, { "a.js": config("\t", "hunter2" + "Zq81xk") }, {
      "a.js": config("  ", "hunter3" + "Yp72wj"),
    });
    assert.equal(marked((await (await start(server, dir)).read()).text).length, 2);
  },

  async "moved code is served once, with its origin, its edit and its new build conditions"(server) {
    const moved = `//go:build !race\n\npackage p\n\n${CHECK.replace("> user", ">= user")}`;
    const { dir, gate } = branch(server, { "a.go": `package p\n\n${STAYS}`, "b_linux.go": moved }, {
      "a.go": `package p\n\n${STAYS}\n${CHECK}`,
    });
    const review = await start(server, dir);
    const { text } = await review.read();
    assert.equal(text.match(/return ErrForbidden/g).length, 1);
    assert.match(text, /^-…\| lines 7-15 moved to b_linux\.go:5-13$/m);
    assert.match(text, /moved here from base:a\.go:7-15, .*were none, and are now go:build \(!race\)&&linux$/m);
    assert.match(text, /^-11\| \tif order\.Total > user.*\n\+9\| \tif order\.Total >= user.*\n10\| /m);
    await review.finish();
    await gate(0, PASSED);
  },

  async "Go code that moves into a test file says that only tests build it"(server) {
    const { dir } = branch(server, { "a.go": `package p\n\n${STAYS}`, "b_test.go": `package p\n\n${CHECK}` }, {
      "a.go": `package p\n\n${STAYS}\n${CHECK}`,
    });
    const { text } = await (await start(server, dir)).read();
    assert.match(text, /unchanged; build conditions were none, and are now go test$/m);
  },

  async "code that moves under #if or a cfg says so"(server) {
    const body = numbered(4, (n) => `    let_it_be_checked(the_value, ${n});\n`);
    const [c, rust] = [`void check(void) {\n${body}}\n`, `fn check() {\n${body.replaceAll("the_", "a_")}}\n`];
    const { dir } = branch(server, {
      "a.c": "int a;\n",
      "b.c": `int b;\n#ifdef WIN32\nint c;\n#else\n${c}#endif\n`,
      "a.rs": "struct A;\n",
      "b.rs": `struct B;\n#[cfg(unix)]\nmod unix {\n${rust.replace(/^(?=.)/gm, "    ")}}\n`,
    }, { "a.c": `int a;\n${c}`, "b.c": "int b;\n", "a.rs": `struct A;\n${rust}`, "b.rs": "struct B;\n" });
    const { text } = await (await start(server, dir)).read();
    assert.match(text, /base:a\.c:2-7, unchanged; build conditions were none, and are now #ifdef WIN32 #else$/m);
    assert.match(text, /base:a\.rs:2-7, unchanged; build conditions were none, and are now #\[cfg\(unix\)\]$/m);
  },

  async "a deleted file says where its code went, and shows what went nowhere"(server) {
    const { dir } = branch(server, {
      "a.go": null,
      "b.go": `package p\n\n${STAYS}${numbered(40, (n) => `var v${n} = ${n}\n`)}${CHECK}`,
    }, {
      "a.go": `package p\n\n${CHECK}\nvar lost = 1\n`,
      "b.go": `package p\n\n${STAYS}`,
    });
    const { text } = await (await start(server, dir)).read();
    assert.equal(text.match(/return ErrForbidden/g).length, 1);
    assert.match(text, /lines 3-11 moved to b\.go:46-54[^]*^-13\| var lost = 1$/m);
  },

  async "a licence that a new file shares with a deleted one is no move"(server) {
    const licence = numbered(4, (n) => `// Clause ${n} of the licence, which every file of the project repeats.\n`);
    const { dir } = branch(server, { "old.go": null, "new.go": `${licence}\npackage p\n\n${CHECK}` }, {
      "old.go": `${licence}\npackage p\n\n${STEPS.replaceAll("export function", "func")}`,
    });
    const { text } = await (await start(server, dir)).read();
    assert.match(text, /^\+1\| \/\/ Clause 0[^]*^-1\| \/\/ Clause 0/m);
    assert.doesNotMatch(text, /moved (here|to)/);
  },

  async "once its new place is emptied, moved code is served as removed"(server) {
    const [without, within] = [`package p\n\n${STAYS}`, `package p\n\n${STAYS}\n${CHECK}`];
    const { dir } = branch(server, { "a.go": without, "b.go": `package p\n\nvar b = 2\n\n${CHECK}` }, {
      "a.go": within,
      "b.go": "package p\n",
    });
    const review = await start(server, dir);
    await review.read();
    review.edit({ "b.go": "package p\n\nvar b = 2\n" });
    assert.match((await review.read()).text, /^-9\| \t\treturn ErrForbidden$/m);
  },

  async "a file that a new name builds for one system says so"(server) {
    const { dir } = branch(server, { "a.go": null, "a_windows.go": `package p\n\n${CHECK}` }, {
      "a.go": `package p\n\n${CHECK}`,
    });
    assert.match((await (await start(server, dir)).read()).text, /renamed from a\.go.*are now go:build windows/);
  },
});
