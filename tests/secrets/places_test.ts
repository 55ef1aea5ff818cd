// Kinds of place, each with values as plain as it should catch. § stands for the value.
import assert from "node:assert/strict";
import { MASK, maskFile } from "../../src/secrets/mask.ts";
import { withoutCredentials } from "../../src/secrets/published.ts";
import { KINDS } from "./forms.ts";
import { TAKES_ANY_WORD } from "./plain_forms.ts";

function assertMasked(forms, values) {
  for (const value of values) {
    const masked = forms.map(([path, form]) => maskFile(form.replaceAll("§", value), path).masked);
    assert.deepEqual(masked, forms.map(([, form]) => form.replaceAll("§", MASK)));
  }
}

const GOOD = ["Winter1!", "Phoenix123!", "Winter2024x", KINDS.mixed("place")];
const WEAK = [...GOOD, "sunflower42"];
const ANY = [...WEAK, "marmalade"];
const WALLET_KEY = `0x${KINDS.hex("left")}${KINDS.hex("right")}`;

Deno.test("places: a wallet's key, and the words that it is made from", () => {
  assertMasked([
    ["hardhat.config.js", 'networks: { main: { url, accounts: ["§"] } }'],
    ["hardhat.config.ts", 'main: {\n  accounts: [\n    process.env.ONE,\n    "§",\n  ],\n}'],
    ["deploy.js", 'const owner = new ethers.Wallet("§", provider);'],
    ["deploy.py", 'owner = Account.from_key("§")'],
    ["networks.yml", "accounts:\n  - §"],
  ], [WALLET_KEY, WALLET_KEY.slice(2)]);
  const words = "apple river stone cloud maple tiger lemon piano ocean candle garden silver";
  assertMasked([["hardhat.config.js", 'accounts: { mnemonic: "§" }']], [words]);
});

Deno.test("places: a command's last argument is masked whole", () => {
  assertMasked([["a.sh", "rabbitmqctl add_user bob '§'"]], ["marma;lade", "marma)lade"]);
});

Deno.test("places: the text of an element, on its own line or wrapped", () => {
  assertMasked([
    ["client.conf", "client\n<auth-user-pass>\njoe\n§\n</auth-user-pass>\n"],
    ["client.conf", "<http-proxy-user-pass>\r\njoe\r\n§\r\n</http-proxy-user-pass>\r\n"],
    ["a.xml", "<password>\n  §\n</password>"],
    ["a.xml", "<password><![CDATA[§]]></password>"],
    ["a.xml", "<AdministratorPassword>\n  <Value>§</Value>\n</AdministratorPassword>"],
  ], ANY);
  const key = "-----BEGIN OpenVPN Static key V1-----\n§\n-----END OpenVPN Static key V1-----";
  assertMasked([["client.conf", `<tls-crypt>\n${key}\n</tls-crypt>`]], [KINDS.hex("static")]);
});

Deno.test("places: the argument of a program that takes a password is neither served nor published", () => {
  const commands = [
    "7z a -p§ out.7z docs",
    '7za.exe x out.7z -p"§"',
    "rar a -hp§ out.rar",
    'run(["mysqladmin", "ping", "-p§"])',
    "sshpass -p § ssh host",
    "mongosh -u joe -p § shop",
    "sqlcmd -U sa -P '§'",
    "redis-cli -a § ping",
    "ldapsearch -x -w §",
    "keytool -list -storepass §",
    "openssl pkcs12 -export -passout pass:§",
    "echo 'root:§' | chpasswd",
    'echo "§" | docker login -u ci --password-stdin',
  ];
  assertMasked(commands.map((command) => ["a.sh", command]), ANY);
  assertMasked([["a.sh", "packer -p§ out.bin"]], GOOD);
  for (const command of [...commands, "packer -p§ out.bin"]) {
    assert.equal(withoutCredentials(command.replace("§", "Winter1!")), command.replace("§", MASK));
  }
  assert.equal(withoutCredentials("It passes `-pWinter1!`."), `It passes \`-p${MASK}\`.`);
});

Deno.test("places: a column of an INSERT, a default, and `pass` beside a user", () => {
  assertMasked([
    ["a.sql", "INSERT INTO users (name, password, city)\nVALUES ('a, b', '§', 'Oslo'),\n('c', md5('§'), now());"],
    ["a.sql", "CREATE USER app IDENTIFIED WITH mysql_native_password BY '§';"],
    ["a.yml", "password: ${DB_PASSWORD:§}"],
    ["a.js", 'const mail = {\n  user: "joe",\n  pass: "§",\n};'],
    ["a.properties", "db.pw: §"],
    ["a.sh", ': "${DB_PASSWORD:=§}"'],
    ["a.rb", 'password = ENV.fetch("DB_PASSWORD") { "§" }'],
    ["a.kt", 'val password = System.getenv("PW") ?: "§"'],
    ["a.rs", 'let password = String::from("§");'],
    ["a.php", "'password' => Hash::make('§'),"],
    ["a.sql", "CREATE LOGIN app WITH PASSWORD = N'§';\nCREATE USER app PASSWORD '§';"],
  ], ANY);
});

Deno.test("places: an argument by its position, an entry of a list of secrets, and a setting in a manual", () => {
  assertMasked(TAKES_ANY_WORD, ["sunshine", "sunflower42"]);
});

Deno.test("places: a word and a number, where a password is spoken of", () => {
  assertMasked([
    ["a.toml", '[secrets]\nstripe = "§"'],
    ["a.json", '{ "passwords": { "alice": "§" } }'],
    ["a.tf", 'resource "github_actions_secret" "deploy" {\n  plaintext_value = "§"\n}'],
    ["a.json", '{ "apiKeys": [\n  "§"\n] }'],
    ["a.js", 'jwt.sign({ id }, "§");'],
    ["a.js", 'await bcrypt.hash("§", 10);'],
    ["a.py", 'User.objects.create_superuser("admin", "joe@shop.test", "§")'],
  ], WEAK);
});

Deno.test("places: their near misses are served and published", () => {
  const served = [
    ["a.js", `const main = { accounts: ["${WALLET_KEY.slice(0, 42)}"] };`],
    ["a.js", `const account = { codeHash: "${WALLET_KEY}" };`],
    ["a.sh", '7z a -p"$PASSWORD" out.7z && mkdir -pv out\nmysql -u joe -p shop\nmysql --port 3306'],
    ["a.sh", "redis-cli ping | grep -a PONG\nfind . -print0 -path ./vendor"],
    ["a.py", 'run(["mysql", "-p", database])'],
    ["a.sql", "INSERT INTO users (name, password) VALUES ('marmalade', :password);"],
    ["a.js", `const sql = "INSERT INTO users (name, password) VALUES ('a', '" + password + "')";`],
    ["a.js", 'jwt.sign({ role: "admin" }, secret, "HS256");\nbcrypt.hash("salted" + password, 10);'],
    ["a.py", 'button.connect("pressed", self, "handler")\nrole = pick("password", "email")'],
    ["a.go", 'icon, pass = "retried", pass+1'],
    ["a.yml", "secrets:\n  provider: vault\n  enabled: true\n  main:\n    file: main\nvolumes:\n  data: local"],
    ["a.md", "Use mysqladmin to set the password before you start.\nPassword: see below"],
    ["a.jsx", "<Password>\n  {children}\n</Password>"],
    ["a.yml", "image: python311\nrender:\n  pass: shadow"],
    ["a.sh", "docker run --name mongo -p 27017:27017 mongo\ncargo build -p mongo -p server"],
    ["a.sh", "find /var/lib/mysql -type d -prune\npsql --no-password shop"],
    ["a.sh", "ssh-keygen -N '' -f deploy\ngit config credential.helper store"],
    ["a.md", "Run htpasswd -b when you need batch mode.\nCall rabbitmqctl add_user before starting workers."],
    ["a.md", "If the password is `empty`, it prompts.\nType your password `twice`."],
    ["a.sh", "journalctl -u nginx -p warning\nssh -u bob -p 2222 host\ndocker run -u app -p host:80 shop"],
    ["a.sh", "php artisan user:reset-password admin\necho done | tee passwd.log"],
    ["a.js", "log.bind(null, 'app', 'debug');\nconnect(url, 'orders', 'primary');\nconst RENDER_PASS = 'shadow';"],
    ["a.yml", "RENDER_PASS: shadow\nCOLOR_PASS: green"],
    ["a.sh", "python -u train.py -p config"],
    ["a.py", 'api_key = f"key-{uuid4().hex}"\nlogin(user, "github")'],
    ["a.php", "$password = hash('whirlpool', $typed);"],
    ["a.py", 'login(request, "accounts.backends.Email")'],
    [
      "a.md",
      "| Method | Password |\n| --- | --- |\n| LDAP | supported |\n\nRun npm config set password before you publish.",
    ],
  ];
  assert.deepEqual(served.map(([path, text]) => maskFile(text, path).masked), served.map(([, text]) => text));
  assert.equal(withoutCredentials('It needs "python311".'), 'It needs "python311".');
});
