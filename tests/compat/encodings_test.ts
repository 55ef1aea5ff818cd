import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { serverTests } from "../support/client.ts";
import { git, gitRepo } from "../support/git.ts";
import { writeFiles } from "../support/files.ts";
import { FAST, finding, startReview } from "../support/review.ts";

const RULES = `// Règles de l'été
import { tax } from "./tax.js";

export function discount(rule) {
  const label = "Réduction à vérifier";
  return eval(label + rule) + tax;
}
`;
const CLAIM = finding({
  location: "rules.js:5-6",
  evidence: 'const label = "Réduction à vérifier";\nreturn eval(label + rule) + tax;',
});
const FILES = {
  "rules.js": RULES,
  "tax.js": "export const tax = 0.2;\n",
  "old/unused.js": "run();\n",
  "REVIEW.md": "Vérifiez les prix.\nCheck every price.\n",
};

const crlf = (text) => text.replaceAll("\n", "\r\n");
const FORMS = {
  "CRLF": crlf,
  "CR": (text) => text.replaceAll("\n", "\r"),
  "mixed line ends": (text) => text.replace("\n", "\r\n"),
  "UTF-8 with a BOM": (text) => `\ufeff${text}`,
  "UTF-16 LE": (text) => Buffer.from(`\ufeff${crlf(text)}`, "utf16le"),
  "UTF-16 BE": (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
};
/** Nothing in such a file says how it was saved. */
const UNMARKED = {
  "utf-16le": (text) => Buffer.from(text, "utf16le"),
  "windows-1252": (text) => Buffer.from(crlf(text), "latin1"),
};
const declaring = (encoding) => ({
  ".elenchus.json": JSON.stringify({ exclude: [".*"], encodings: { "*": encoding } }),
});
const ON_BRANCH = { ...FAST, differentialConfig: { enabled: true, baseRef: "main" } };

function saved(form, files) {
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [path, form(text)]));
}

/** All that a reviewer sees of the project. */
async function reviewed(server, files, claim = CLAIM) {
  const review = await startReview(server, files, FAST);
  const { context, mediator, preAnalysis } = review.started;
  const { text } = await review.read();
  const { accepted } = await review.verifier({ issuesRaised: [claim] });
  const [{ location, fingerprint }] = await review.issues();
  const brief = (await review.send("get_role_prompt", { role: "critic" })).text.replaceAll(review.id, "");
  return { review, seen: { context, mediator, preAnalysis, text, accepted, location, fingerprint, brief } };
}

serverTests("the same project, saved in other ways", {
  async "line ends and encodings change no line, citation or fingerprint"(server) {
    const files = { ...FILES, ".elenchus.json": '{\n"exclude": ["old"]\n}\n' };
    const { seen } = await reviewed(server, files);
    assert.equal(seen.location, "rules.js:5-6");
    assert.deepEqual([seen.mediator.graphEdges, seen.preAnalysis.leads[0].line], [1, 6]);
    assert.match(seen.brief, /Vérifiez les prix/);
    for (const [name, form] of Object.entries(FORMS)) {
      assert.deepEqual((await reviewed(server, saved(form, files))).seen, seen, name);
    }
  },

  async "so does an encoding that is declared"(server) {
    const { seen } = await reviewed(server, { ...FILES, ...declaring("utf-8") });
    for (const [encoding, form] of Object.entries(UNMARKED)) {
      assert.deepEqual((await reviewed(server, { ...saved(form, FILES), ...declaring(encoding) })).seen, seen);
    }
  },

  async "one that is not declared is named, served and quoted, and may be declared during the review"(server) {
    for (const [encoding, form] of Object.entries(UNMARKED)) {
      const asServed = { ...CLAIM, evidence: CLAIM.evidence.replace(/[éà]/g, "\ufffd") };
      const { review, seen } = await reviewed(server, saved(form, FILES), asServed);
      assert.match(seen.context.notices.find(({ path }) => path === "rules.js").notice, /not UTF-8/);
      assert.match(seen.text, /6\| +return eval\(label.*\n7\| }\n```\nThis file is not UTF-8.*"encodings"/);
      assert.equal(seen.location, "rules.js:5-6");
      review.edit(declaring(encoding));
      assert.match((await review.read()).text, /Réduction à vérifier/);
    }
  },

  async "one edited line is one changed line, under working-tree-encoding or with no declaration"(server) {
    const utf32 = (text) => new Uint8Array(Uint32Array.from(`\ufeff${text}`, (letter) => letter.codePointAt(0)).buffer);
    const cp1251 = (text) => Uint8Array.from(text, (letter) => letter.charCodeAt(0) - (letter > "~" ? 0x350 : 0));
    const project = (word) => {
      const text = `// цена\nrun(1);\neval("${word}");\n`;
      return { "u.js": utf32(text), "w.js": cp1251(text), "x.js": cp1251(text) };
    };
    const attributes = "u.js working-tree-encoding=UTF-32\nw.js working-tree-encoding=CP1251\n";
    const dir = gitRepo({ ".gitattributes": attributes, ...project("да"), "same/u.js": utf32("run();\n") });
    git(dir, "switch", "-qc", "feature");
    writeFiles(dir, { ...project("он"), "same/u.js": utf32("run();\n") });
    const review = await startReview(server, dir, ON_BRANCH);
    assert.equal(review.started.differential.changedFiles.length, 3);
    const added = (await review.read()).text.match(/^\+\d.*/gm).sort();
    assert.deepEqual(added, ['+3| eval("он");', '+3| eval("он");', '+3| eval("\ufffd\ufffd");']);
  },

  async "lines are counted as git counts them, past a lone CR"(server) {
    const review = await startReview(server, { "a.js": "// one\rsetUp(everything);\nrun();\neval(input);\n" }, FAST);
    await review.read();
    const cites = [{ location: "a.js:3", evidence: "eval(input);" }, {
      location: "a.js:1",
      evidence: "setUp(everything);",
    }];
    await review.verifier({ issuesRaised: cites.map(finding) });
    assert.deepEqual((await review.issues()).map(({ location }) => location).sort(), ["a.js:1", "a.js:3"]);
  },

  async "saving a file in another way is no change to it"(server) {
    const { review } = await reviewed(server, FILES);
    const before = [await review.issues(), await review.blockers()];
    for (const [name, form] of Object.entries(FORMS)) {
      review.edit(saved(form, FILES));
      assert.deepEqual([await review.issues(), await review.blockers()], before, name);
    }
  },

  async "settings may have a BOM, comments and trailing commas"(server) {
    const { fingerprint } = (await reviewed(server, FILES)).seen;
    const risk = JSON.stringify({ fingerprint, severity: "CRITICAL", reason: "Only we write rules." });
    const settings = `\ufeff// Ours\r\n{ "exclude": ["old",], /* Agreed */ "accepted": [${risk},], }`;
    const { seen } = await reviewed(server, { ...FILES, ".elenchus.json": settings });
    assert.deepEqual(seen.context.skipped, [{ path: "old/", reason: "excluded" }]);
    assert.equal(seen.accepted[0].acceptedRisk, "Only we write rules.");
  },
});
