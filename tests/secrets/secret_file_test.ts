import assert from "node:assert/strict";
import { withoutCredentials } from "../../src/secrets/published.ts";
import { secretSource } from "../../src/workspace/secret_source.ts";
import { chosen, generated } from "./forms.ts";

const sourceOf = (path, text) => secretSource(path, new TextEncoder().encode(text));

Deno.test("a secret file shows no value, not even one that could pass for a key", () => {
  const files = [
    [".env", "\ufeffA=§\r\nB = '§ §' # §\r\n§=\r\n", ["A=¤", "B = ¤", "¤"]],
    [".env", 'A=a\\\n§=b\nB="a\n§=b"\nC=§\n', ["A=¤", "¤", "B=¤", "¤", "C=¤"]],
    [".env", "# §: the old one\n# OLD=§\n", ["# ¤", "# OLD=¤"]],
    [".netrc", "machine a login b password §\n  password §\n", ["machine ¤", "  password ¤"]],
    [".pgpass", "db:5432:shop:app:§\n", ["¤"]],
    [".vault-token", "§=a\n", ["key file: ¤"]],
    [".aws/credentials", "[default]\nkey = §\n", ["[default]", "key = ¤"]],
    ["a.tfstate", '{\n  "list": [\n    "§"\n  ]\n}\n', ["{", '  "list": [', "    ¤", "  ]", "}"]],
  ];
  for (const [path, form, expected] of files) {
    const source = sourceOf(path, form.replaceAll("§", "swordfish"));
    assert.deepEqual(source.lines, expected.map((line) => line.replace("¤", "[REDACTED]")));
    assert.ok(!source.text.includes("swordfish"), "a parser meets no value");
    assert.notEqual(source.hash, sourceOf(path, form.replaceAll("§", "marlin")).hash);
  }
});

Deno.test("what is published keeps its code, its pins and its own ids", () => {
  const commit = generated("commit", "0123456789abcdef", 40);
  const kept = {
    commit,
    gaps: [`${commit} was not read`],
    code: [
      `uses: some/action@${generated("pin", "0123456789abcdef", 40)}`,
      "price*100 + mask&flags32",
      "getHTTPSUrlV2ForS3('utf8mb4')",
    ],
  };
  assert.deepEqual(withoutCredentials(kept), kept);
  assert.deepEqual(withoutCredentials([`It is ${chosen(1)} here`]), ["It is [REDACTED] here"]);
});

Deno.test("a session's id stays in what is published, however random it looks", () => {
  const reason = { message: "2027-01-04_elenchus-test-b3acb4caebf9cff9_9zr1u3 cannot be read." };
  assert.deepEqual(withoutCredentials(reason), reason);
});
