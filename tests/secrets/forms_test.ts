import assert from "node:assert/strict";
import { MASK, maskFile } from "../../src/secrets/mask.ts";
import { withoutCredentials } from "../../src/secrets/published.ts";
import { chosen, KINDS, NAMED, NEAR_A_KEY, NEAR_A_PASSWORD } from "./forms.ts";
import { GIVEN_A_KEY, GIVEN_A_PASSWORD } from "./tool_forms.ts";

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
    const all = [...NAMED, ...NEAR_A_PASSWORD, ...NEAR_A_KEY, ...GIVEN_A_PASSWORD, ...GIVEN_A_KEY];
    assert.deepEqual(mistakes(all, (index) => valueOf(`${kind} ${index}`)), []);
  }
});

Deno.test("forms: so is a good password, and where a name says so, any word", () => {
  assert.deepEqual(mistakes([...NAMED, ...NEAR_A_PASSWORD, ...GIVEN_A_PASSWORD], chosen), []);
  assert.deepEqual(mistakes(NAMED, () => "swordfish"), []);
});

Deno.test("forms: a value that is joined to a name or an address is masked, and one in any URL is not published", () => {
  const value = KINDS.mixed("joined");
  const forms = [
    ["a.sh", "smbclient //nas/share -U joe%§"],
    ["a.sh", "sqlplus scott/§@orcl"],
    ["a.sh", "curl https://api.telegram.org/bot123456789:§/sendMessage"],
    ["a.js", 'const node = "https://mainnet.infura.io/v3/§";'],
    ["sip.conf", "register => joe:§@sip.shop.test"],
  ];
  for (const [path, form] of forms) assert.ok(!maskFile(form.replace("§", value), path).masked.includes(value), form);
  for (const form of ["https://feed.shop.test/private/§/all", 'SHA "§"']) {
    assert.equal(withoutCredentials(form.replace("§", value)), form.replace("§", MASK));
  }
  const link = `https://code.test/shop/blob/${KINDS.hex("link")}/a.js`;
  assert.equal(withoutCredentials(link), link);
});

Deno.test("forms: their near misses are served", () => {
  const [id, digest] = [KINDS.mixed("id"), KINDS.hex("digest")];
  const served = [
    ["a.c", "/* as a last resort we pass user:password */"],
    ["a.c", "/* normal ftp stuff we pass through! */\n/* the password is wrong! token expired! */"],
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
    ["a.js", `const order = new ObjectId("${digest}");\nconst seed = new Uint8Array("${id}");`],
    ["a.test.js", `const order = new Order("${id}");`],
    ["a.sh", `git checkout ${digest}${digest.slice(0, 8)}\necho "${digest}  a.tgz" | md5sum -c`],
    ["a.js", `const sheet = "https://docs.shop.test/d/${id}/edit";`],
    ["wheels.yml", 'python:\n  - "cp314t-*"'],
    ["ci.yml", "labels: [labelToAdd]"],
    ["secrets/README.md", "Nothing"],
    ["a.py", "smtp.login(user, password)\nsmtp.login(user, os.environ['SMTP_PASSWORD'])"],
  ];
  assert.deepEqual(served.map(([path, text]) => maskFile(text, path).masked), served.map(([, text]) => text));
});
