// A plain word that code gives to a password, by any way of assigning it and any expression. § stands for the value.
import assert from "node:assert/strict";
import { MASK, maskFile } from "../../src/secrets/mask.ts";

function assertMasked(path, forms) {
  for (const value of ["sunflower", "Winter2024x"]) {
    const masked = forms.map((form) => maskFile(`${form.replaceAll("§", value)}\n`, path).masked);
    assert.deepEqual(masked, forms.map((form) => `${form.replaceAll("§", MASK)}\n`));
  }
}

function assertServed(path, texts) {
  assert.deepEqual(texts.map((text) => maskFile(text, path).masked), texts);
}

const ASSIGNMENTS = [
  "const password = ¤;",
  "dbPassword := ¤",
  "let api_key: Option<String> = ¤;",
  "connect({ host, password: ¤, port });",
  "$config['smtp_password'] = ¤;",
  "passwordInput.value = ¤",
  "public string Password => ¤;",
  "fun dbPassword() = ¤",
  "fn default_password() -> String {\n    ¤\n}",
  "curl_easy_setopt(curl, CURLOPT_PASSWORD, ¤);",
];
const each = (expressions) => ASSIGNMENTS.flatMap((form) => expressions.map((text) => form.replace("¤", () => text)));

Deno.test("expressions: a literal that the password may become is masked, however it is assigned", () => {
  const expressions = [
    '"§"',
    'r#"§"#',
    '["§"]',
    'strdup("§")',
    'bytes("§", "utf-8")',
    'Encoding.ASCII.GetBytes("§")',
    'Some(SecretString::new("§".into()))',
    'await hash("§", rounds)',
    'process.env.STAGING ||\n  "§"',
    'findProperty("main") as String? ?: "§"',
    'isset($_ENV["MAIN"]) ? $_ENV["MAIN"] : "§"',
    'isTest ? "§" : read("main")',
    'given if given else "§"',
    'Optional.ofNullable(getenv("MAIN")).orElse("§")',
    'env::var("MAIN").unwrap_or_else(|_| "§".to_string())',
    'coalesce(var.given, "§")',
    'getEnv("MAIN_DB", "§")',
    'parser.get("main", "login", fallback="§")',
    'async () => "§"',
  ];
  assertMasked("a.ts", each(expressions));
});

Deno.test("expressions: a literal that only helps to find or make the password is served", () => {
  const expressions = [
    'form.get("entry")',
    'settings["main"]["entry"]',
    'getString("entry")',
    'section.get("main", "entry")',
    'await prompt("again")',
    'hash("whirlpool", typed)',
    'Buffer.from(body.raw, "binary")',
    'mode === "manual" ? typed : stored',
    'raw.replace(prefix ?? "live_", "")',
    'env::var("MAIN").expect("absent")',
    'new Schema({ kind: "short" })',
    '{ label: caption || "entry" }',
    '["needed", "confirmed"]',
    'typed\nrole = other || "guest"',
  ];
  assertServed("a.ts", each(expressions));
});

Deno.test("expressions: a value that is put beside a password's name, into its field, or after its user", () => {
  assertMasked("a.ts", [
    'const std::string kPassword{"§"};',
    'val dbPassword: String by lazy { "§" }',
    'mapOf("user" to "carol", "password" to "§")',
    'xhr.setRequestHeader("X-Api-Key", "§");',
    'exec("PGPASSWORD=§ psql");',
    'exec("PGPASSWORD=§;reboot");',
    'spawn("vnc", ["-passwd", "§"]);',
    'let(:password) { "§" }',
    'prefs.putString(KEY_PASSWORD, "§");',
    'post("/login").param("username", "carol").param("password", "§");',
    'subtle.ConstantTimeCompare([]byte(password), []byte("§"))',
    'await userEvent.type(screen.getByLabelText(/password/i), "§");',
    'onView(withId(R.id.password)).perform(typeText("§"))',
    'when(config.getPassword()).thenReturn("§");',
    'await loginAs(page, "carol", "§");',
    'await client.changePassword(user.id, "§");',
    'credentials.NewStaticCredentialsProvider("minio", "§", "")',
    'client.connect("sensor", mqttUser, "§");',
    'token.SignedString([]byte("§"))',
    'Config{BasicUser: "carol", BasicPass: "§"}',
  ]);
  assertServed("a.ts", [
    'keyring.get_password("system", "deploy")',
    'errors.rejectValue("password", "mismatch");',
    'let password = Password::new("Again").prompt()?;',
    'connect("main", PASSWORD=typed)',
    'set.Of("auth-key", "exit-node")',
    'trackLogin("modal", "success");',
    'createCredential(org.id, "outlook");',
    'pick(body, "password", "nickname");',
    'passwordInput.addEventListener("keyup", check);',
    'const state = hasPassword ? "locked" : "open";',
    'AuthError::BadPassword => "unauthorized",',
    'writeString("mysql_native_password", "latin1");',
    '<label htmlFor="password" className="wide">',
    'expect(env.API_KEY).toBe("local");',
  ]);
});

Deno.test("expressions: settings and commands whose words say that a value is a password", () => {
  assertMasked("a.conf", [
    "neighbor 10.0.0.2 password §",
    "poll mail user carol password § ssl",
    "db_password § # old",
  ]);
  assertMasked("a.yml", [
    "password:\n  §",
    "db: { user: app, password: §, port: 5432 }",
    "jwt:\n  issuer: shop\n  key: §",
    "auth:\n  token: §",
    "- FTP_USERS=carol:§",
  ]);
  assertMasked("a.sh", ['local password="${2:-§}"', "nats sub --pass § orders", "curl --proxy-user carol:§ -x proxy"]);
  assertMasked("a.ps1", ['Install-Forest -AdministratorPassword "§"']);
  assertServed("a.conf", ["proxy_pass backend;", "# set the password first", "password requisite pam_unix.so"]);
  assertServed("a.yml", [
    "auth:\n  secretKeyRef:\n    key: username",
    "cache:\n  key: modules",
    "password:\n  min: 12\n",
  ]);
});
