import assert from "node:assert/strict";
import { MASK, maskFile } from "../../src/secrets/mask.ts";
import { chosen, KINDS, NAMED, NEAR_A_KEY, NEAR_A_PASSWORD } from "./forms.ts";

/** The forms in which anything but exactly the value is masked. */
function mistakes(forms, valueOf) {
  const wrong = [];
  for (const [index, [path, form]] of forms.entries()) {
    const { masked } = maskFile(`${form.replace("§", () => valueOf(index))}\n`, path);
    if (masked !== `${form.replace("§", MASK)}\n`) wrong.push(`${path}: ${masked}`);
  }
  return wrong;
}

Deno.test("forms: a generated value is masked in each, and nothing else is", () => {
  for (const [kind, valueOf] of Object.entries(KINDS)) {
    const all = [...NAMED, ...NEAR_A_PASSWORD, ...NEAR_A_KEY];
    assert.deepEqual(mistakes(all, (index) => valueOf(`${kind} ${index}`)), []);
  }
});

Deno.test("forms: so is a good password, and where a name says so, any word", () => {
  assert.deepEqual(mistakes([...NAMED, ...NEAR_A_PASSWORD], chosen), []);
  assert.deepEqual(mistakes(NAMED, () => "swordfish"), []);
});

Deno.test("forms: their near misses are served", () => {
  const [id, digest] = [KINDS.mixed("id"), KINDS.hex("digest")];
  const served = [
    ["a.c", "/* as a last resort we pass user:password */"],
    ["a.c", "/* with Basic auth we pass user:password*/"],
    ["a.php", "$options = ['password' => 'custom-headers'];"],
    ["a.tf", 'variable "db_password" {\n  type = string\n}\nvariable "region" {\n  default = "frankfurt"\n}'],
    [
      "a.yaml",
      "- name: DB_PASSWORD\n  valueFrom:\n    secretKeyRef:\n      name: database\n- name: MODE\n  value: careful",
    ],
    ["a.yaml", "- name: MODE\n  value: careful\n- name: DB_PASSWORD\n- value: eager\n  name: OTHER"],
    ["a.json", '[{"name": "MODE", "value": "careful"}, {"name": "DB_PASSWORD"}, {"value": "eager"}]'],
    [
      "a.yaml",
      "kind: ConfigMap\ndata:\n  mode: careful\n---\nkind: Secret\ndata:\n  main: {{ .Values.main | b64enc }}",
    ],
    ["a.xml", '<string name="password">Password</string>\n<string name="enter_password">Type it here</string>'],
    ["a.html", '<label for="password">passphrase</label><input name="password"><input name="b" value="careful">'],
    ["a.yml", `auth:\n  client_id: ${id}\n  checksum: ${digest}\n  uses: some/login@${digest}`],
    ["a.js", `const publicKey = "${id}";\nfunction login() {\n  return load("${id}");\n}`],
    ["a.md", `The login was mended in https://code.test/shop/commit/${digest}.`],
    ["src/secrets/mask.js", `export const sample = "${id}";`],
    ["a.go", '// ipnTKAKeytoTKAKeyV1 converts a key.\nconst authKeySecretKey = "authkey"'],
    ["a.md", "- Fix redirects that leak credentials GHSA-h4mf-4v27-hggj"],
    ["secrets/README.md", "Nothing"],
    ["a.py", "smtp.login(user, password)\nsmtp.login(user, os.environ['SMTP_PASSWORD'])"],
  ];
  assert.deepEqual(served.map(([path, text]) => maskFile(text, path).masked), served.map(([, text]) => text));
});
