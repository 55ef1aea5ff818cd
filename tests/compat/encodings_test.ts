import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { serverTests } from "../support/client.ts";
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
  "UTF-16 with no BOM": (text) => Buffer.from(text, "utf16le"),
  "Windows-1252": (text) => Buffer.from(crlf(text), "latin1"),
};

function saved(form, files) {
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [path, form(text)]));
}

/** All that a reviewer sees of the project. */
async function reviewed(server, files) {
  const review = await startReview(server, files, FAST);
  const { context, mediator, preAnalysis } = review.started;
  const { text } = await review.read();
  const { accepted } = await review.verifier({ issuesRaised: [CLAIM] });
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
    const risk = JSON.stringify({ fingerprint, reason: "Only we write rules." });
    const settings = `\ufeff// Ours\r\n{ "exclude": ["old",], /* Agreed */ "accepted": [${risk},], }`;
    const { seen } = await reviewed(server, { ...FILES, ".elenchus.json": settings });
    assert.deepEqual(seen.context.skipped, [{ path: "old/", reason: "excluded" }]);
    assert.equal(seen.accepted[0].acceptedRisk, "Only we write rules.");
  },
});
