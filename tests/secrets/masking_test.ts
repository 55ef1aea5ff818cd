import assert from "node:assert/strict";
import * as fc from "fast-check";
import { findSecrets, MASK, maskFile, maskKnown, maskSecrets } from "../../src/secrets/mask.ts";

const RANDOM = "q7Zk2LpX9vTb" + "4NwR8sYd1HgC" + "6JmF3aUe5KoV";
const CHOSEN = "hunter" + "2!x";
const KEY_LINE = RANDOM + RANDOM.slice(0, 28);
const BEGIN = "-----BEGIN RSA " + "PRIVATE KEY-----";
const END = "-----END RSA " + "PRIVATE KEY-----";

/** In each template, § stands for the secret, and exactly that must be masked. */
function masks(path, secret, templates) {
  assert.deepEqual(
    templates.map((template) => maskSecrets(template.replaceAll("§", secret), path)),
    templates.map((template) => template.replaceAll("§", MASK)),
  );
}

function keeps(path, texts) {
  assert.deepEqual(texts.map((text) => maskSecrets(text, path)), texts);
}

Deno.test("secrets: provider tokens are masked wherever they stand", () => {
  const tokens = ["ghp_", "github_pat_", "glpat-", "xoxb-", "sk_live_", "sk-", "sk-ant-api03-", "AIza", "npm_", "hf_"]
    .map((prefix) => prefix + RANDOM);
  const jwt = ["eyJ" + "hbGciOiJIUzI1NiJ9", "eyJ" + "zdWIiOiIxIn0", RANDOM].join(".");
  for (const token of [...tokens, jwt, "AKIA" + "Q7ZK2LPX9VTB4NWR"]) {
    masks("a.js", token, ['use("§")', "// §", "§"]);
    masks(undefined, token, ["It leaks §."]);
  }
});

Deno.test("secrets: no provider's token is passed over for lack of a cue", () => {
  const prefixes =
    `AKIA ASIA ABIA ACCA ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat- gldt- glrt- glptt- glcbt- xoxp- xapp-
    rk_live_ sk_test_ whsec_ AIza GOCSPX- ya29. SG.0123456789012345. npm_ hf_ gsk_ r8_ dop_v1_ shpat_ lin_api_ sbp_ dckr_pat_
    pypi-AgE hvs. hvb. AGE-SECRET-KEY-1 dapi`;
  for (const prefix of prefixes.split(/\s+/)) masks("a.js", prefix + "7".repeat(50), ["§"]);
});

Deno.test("secrets: a private key loses its body and keeps its lines", () => {
  masks("a.js", KEY_LINE, [
    `${BEGIN}\n§\n§\n${END}`,
    `\`${BEGIN}\r\n§\r\n§\r\n${END}\``,
    `"${BEGIN}\\n§\\n§\\n${END}\\n"`,
    `"${BEGIN}\\n" +\n  "§\\n" +\n  "${END}"`,
    `${BEGIN}\nProc-Type: 4,ENCRYPTED\n\n§\n${END}`,
    `# ${BEGIN}\n# §\n# ${END}`,
    "Private-Lines: 2\n§\n§\nPrivate-MAC: 00",
    `1| ${BEGIN}\n2| §`,
  ]);
  assert.equal(maskSecrets(`${BEGIN}\n${KEY_LINE}\nAb==\n${END}`), `${BEGIN}\n${MASK}\n${MASK}\n${END}`);
  keeps("a.js", [
    `const pem = "${BEGIN}\\n" + body + "\\n${END}";`,
    `\`${BEGIN}\\n\${key.toString('base64')}\\n${END}\``,
    `if (text.startsWith("${BEGIN}")) {\n  return importPrivateKeyFromPemEncodedText(text);\n}\nconst end = "${END}";`,
  ]);
});

Deno.test("secrets: credentials in URLs, headers and connection strings", () => {
  masks("a.js", CHOSEN, [
    '"postgres://app:§@db:5432/shop"',
    '"redis://:§@cache"',
    '"Server=db;User Id=sa;Password=§;Encrypt=true"',
    '"host=db user=app password=§ sslmode=off"',
    '"https://shop.test/login?user=a&password=§&next=1"',
    "\"CREATE USER app IDENTIFIED BY '§'\"",
    '"curl -s -u admin:§ shop.test"',
  ]);
  masks("a.js", RANDOM, ['{ Authorization: "Bearer §" }', '"https://§@git.test/a"', '"X-Api-Key": "§"']);
  for (const password of ["ab/cd+ef", "p@ss"]) masks("a.js", password, ['"redis://app:§@cache/0"']);
  masks(undefined, "dXNlcjpw" + "YXNz", ["Authorization: Basic §"]);
});

Deno.test("secrets: passwords in commands, drivers' addresses, fallbacks and wrapped lines", () => {
  const chosen = "Hunter" + "2Pass";
  masks("a.sh", chosen, [
    "mysql -u root -p§ db",
    "sshpass -p '§' ssh h",
    "docker login -u a -p §",
    "redis-server --requirepass §",
  ]);
  masks("a.js", chosen, [
    '"root:§@tcp(db:3306)/app"',
    '"jdbc:oracle:thin:scott/§@h:1521:x"',
    'const jwtSecret = process.env.JWT || "§";',
    'const password = options.given ?? "§";',
  ]);
  masks("a.py", chosen, ['DB_PASSWORD = (\n    "§"\n)']);
  masks("a.json", RANDOM, ['"https://x.example/a?sv=2020&sig=§"']);
  masks("a.yml", btoa(`${BEGIN}\n${KEY_LINE}`), ["client-key-data: §"]);
  keeps("a.js", ['const cacheKey = "getUserByIdV2Cache";', 'rule({ password: "must be at least 8 characters" });']);
  keeps("a.sh", ["mysql -u root -p db", 'mysql -p"$PASSWORD" db', "cc $(mysql_config --libs) -pthread"]);
  masks("a.py", "must love 7 dogs", ['password = "§"']);
});

Deno.test("secrets: literals given to telling names in code", () => {
  for (const secret of [CHOSEN, "changeme", "keyboard cat", "my-super-secret-key", "Correct Horse Battery Staple"]) {
    masks("a.ts", secret, [
      'const password = "§";',
      "const JWT_SECRET: string = '§';",
      'dbPassword := "§"',
      '{ "client_secret": "§" }',
      '"{\\"password\\":\\"§\\"}"',
      "'password' => '§',",
      'config["SECRET_KEY"] = b"§"',
      'const apiKey =\n  "§";',
      'process.env.JWT_SECRET || "§"',
      'os.getenv("DB_PASSWORD", "§")',
      'if (password === "§") {',
      'user.setPassword("§");',
      '#define WIFI_PASSWORD "§"',
      '<add key="password" value="§"/>',
    ]);
  }
  masks("a.ts", RANDOM, ['token = "§"', 'const key = "§"', "// token: §", 'exec("API_TOKEN=§ deploy")']);
  masks("pom.xml", "changeme", ["<password>§</password>"]);
});

Deno.test("secrets: values without quotes in configuration and shell", () => {
  for (const secret of [CHOSEN, "changeme"]) {
    masks("a.yml", secret, ["  password: §", "password: § # prod", "- DB_PASSWORD=§", "secret: |\n  §"]);
    masks("a.yml", secret, ["- name: DB_PASSWORD\n  value: §", "password: ${DB_PASSWORD:-§}"]);
    masks("a.ini", secret, ["password = §", "spring.datasource.password=§"]);
    masks("bin/deploy", secret, ["export API_KEY=§", "PGPASSWORD=§ psql", "mysql --password=§ shop"]);
    masks("Dockerfile", secret, ["ENV DB_PASSWORD §"]);
    masks(".env.example", secret, ["SESSION_SECRET=§"]);
  }
  masks(".npmrc", RANDOM, ["//npm.test/:_authToken=§"]);
});

Deno.test("secrets: values in prose", () => {
  masks(undefined, CHOSEN, [
    "The password is §.",
    "password: §",
    'It has the hard-coded password "§" in it',
    "the secret `§` is committed",
    "It's set by `DB_PASSWORD=§`",
  ]);
});

Deno.test("secrets: code about secrets stays visible", () => {
  const code = [
    "if (password == user.password) {",
    "const token = getToken();",
    "const secret = base64Secret;",
    "password = req.body.password2",
    'return { token: "identifier", key: "ArrowLeft" };',
    'const sql = "SELECT 1 WHERE password = \'" + p + "\' AND name = \'" + n + "\'";',
    "$sql = 'SELECT 1 WHERE password = \"' . $p . '\"';",
    'url = "/login?password="+encode(p)+"&token=" + t + "&a=1";',
    "query(`SELECT 1 WHERE password = '${password}'`);",
    "cursor.execute(\"SELECT 1 WHERE password = '%s'\" % password)",
    "f\"SELECT 1 WHERE password = '{password}'\"",
    "\"SELECT 1 WHERE password = '$password'\"",
    'log("password: ", password, "secret:", secret);',
    "connect(`postgres://${user}:${password}@db`);",
    'connect("postgres://" + user + ":" + password + "@db");',
    'headers.Authorization = "Bearer " + token;',
    'if (typeof password !== "string" || secret === "") {',
    'const type = hidden ? "password" : "plain";',
    'const labels = { password: "Password is required", newPassword: "new-password" };',
    'const API_KEY = "SHOP_API_KEY", privateKey = "./keys/server.pem";',
    '{ "pbkdf2-password": "^1.2.1" }',
    `const secret = "require('fs').rmSync(home)", password = "^(?=.*[a-z]).{8,}$";`,
    "write('mysql_native_password', 'latin1');",
    'fetch("https://npm.test:8080/@scope/name");',
    'pick(user, "password", "email");',
    "function login(password: string, token?: Token) {}",
    "secret = `openssl rand -hex 16`",
    'const spinner = "sk-double-bounce-spinner";',
  ];
  keeps("a.js", code);
  keeps(undefined, code);
  keeps("a.py", ["password = sha256hex", "connect(password=password1, token=t0ken)"]);
});

Deno.test("secrets: references and stand-ins in configuration stay visible", () => {
  keeps("a.yml", [
    "password: ${{ secrets.DB_PASSWORD }}",
    'password: "{{ vault_password }}"',
    "password: $DB_PASSWORD",
    "password: !vault |",
    "password:\n  type: string",
    "password: null",
    "id-token: write",
    "secrets: inherit",
    "key: node-modules-v2",
    "api_key: <your key>",
    "password_min_length: 1200",
  ]);
  keeps("a.sh", ["TOKEN=$(cat token)", 'PASSWORD="$1"', "echo Enter the password: please", "PASSWORD=`cat file`"]);
});

Deno.test("secrets: queries, commands, settings, file names and labels stay visible", () => {
  keeps("a.js", [
    'const DELETE_SECRET = "DELETE FROM vault";',
    'const GET_API_KEY = "select key from accounts where id = 1";',
    'const wipeSecret = "rm -rf /var/lib/app", fetchSecret = "vault kv get app";',
    'const secret = "helper --all | sh", readPassword = "./read.sh now";',
    'const defaultPrivateKey = "id_ed25519", clientSecret = "config/secrets.yml";',
    'const routes = { resetPassword: "auth-recovery", showPassword: "eye-open" };',
    'const de = { password: "Passwort" }, fr = { password: "Mot de passe" };',
  ]);
  keeps("package.json", [
    '"reset-password": "node scripts/reset.js"',
    '"db:rotate-secret": "rotator --force"',
    '"reset-password": "resetter"',
  ]);
  keeps("a.yml", [
    "require_password: never",
    "require_password: admins",
    "password: prompt",
    "existingSecret: shop-db",
  ]);
  for (const path of ["static/locales/fi/common.json", "de.json", "src/i18n/pt-BR.ts", "messages_de.properties"]) {
    keeps(path, ['"secret": "Salaisuus"', '"api_key": "API-Schlüssel widerrufen"']);
    masks(path, CHOSEN, ['"password": "§"']);
  }
});

Deno.test("secrets: a secret beside or under such a thing is still masked", () => {
  masks("a.js", CHOSEN, [
    'const DELETE_SECRET = "§", require_password = "§";',
    'const resetPassword = "mysql -u root -p§ shop";',
    `const SET_PASSWORD = "ALTER USER app WITH PASSWORD '§'";`,
  ]);
  masks("a.sh", CHOSEN, ["PASSWORD=§;./steal", "API_KEY=§&&reboot # apt install libsecret-1-dev libkrb5-dev"]);
  masks("a.js", "keyboard cat", ['const RESET_PASSWORD_SECRET = "§";', 'const USER_PASSWORD = "§";']);
  masks("src/lang/Lexer.java", "changeme", ['String password = "§";']);
});

Deno.test("secrets: a reviewer's prose stays as written", () => {
  keeps(undefined, [
    "The password is compared with == and the token is never checked.",
    "Hard-coded secret: anyone can forge a token.",
    "<Basic FalseIcon={null} />",
    "Basic authentication sends the password in base64, and the secret is sha256-hashed.",
    "The password `req.body.password` reaches the log at src/auth/password.js:120.",
    "Weak password: CWE-521. See src/secret:12-140 and the API key (line 12).",
    "The secret is 128-bit, the password is UTF-16, and the token is 2FA-protected.",
  ]);
});

Deno.test("secrets: findSecrets gives offsets and kinds", () => {
  assert.deepEqual(findSecrets(`token = "ghp_${RANDOM}"`), [{ start: 9, end: 49, kind: "provider-token" }]);
});

Deno.test("secrets: maskKnown masks a word only where it is whole", () => {
  assert.equal(maskKnown(`admin administers x${RANDOM}`, ["admin", RANDOM, ""]), `${MASK} administers x${MASK}`);
  assert.equal(maskKnown(MASK, ["RED", "REDACTED"]), MASK);
});

Deno.test("secrets: a file's secret is masked where it recurs, unless it is an ordinary word", () => {
  assert.deepEqual(maskFile(`password = "${CHOSEN}"; log("${CHOSEN}")`, "a.js"), {
    masked: `password = "${MASK}"; log("${MASK}")`,
    secrets: [CHOSEN],
  });
  assert.deepEqual(maskFile('password = "admin"; if (admin) go()', "a.js"), {
    masked: `password = "${MASK}"; if (admin) go()`,
    secrets: [],
  });
});

Deno.test("secrets property: masking keeps line breaks and is idempotent", async () => {
  const piece = fc.constantFrom(
    ...[
      RANDOM,
      CHOSEN,
      KEY_LINE,
      BEGIN,
      END,
      MASK,
      "password",
      "API_KEY",
      "token",
      "ghp_",
      "Bearer ",
      "db://u:",
      "host=a;",
    ],
    ...[" = ", "=", ": ", " is ", '"', "'", "`", "\\", "\\n", "\n", "\r\n", " ", "@h", ";", "${", "}", "#", "?"],
  );
  const text = fc.array(fc.oneof({ arbitrary: piece, weight: 9 }, fc.string()), { maxLength: 30, size: "max" });
  await fc.assert(
    fc.property(text, fc.constantFrom(undefined, "a.js", "a.yml"), (pieces, path) => {
      const original = pieces.join("");
      const masked = maskSecrets(original, path);
      assert.equal(masked.replace(/[^\r\n]/g, ""), original.replace(/[^\r\n]/g, ""));
      assert.equal(maskSecrets(masked, path), masked);
    }),
    { seed: 31, numRuns: 3000 },
  );
});
