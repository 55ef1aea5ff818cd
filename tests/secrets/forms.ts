// Ways to write a credential, each as the documentation of its tool writes it. § stands for the value.
import { createHash } from "node:crypto";

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

/** Made at run time, so that no scanner finds a credential in this repository. */
export function generated(seed, alphabet = `${LETTERS}0123456789`, length = 32) {
  const bytes = createHash("sha512").update(String(seed)).digest();
  return Array.from(bytes.subarray(0, length), (byte) => alphabet[byte % alphabet.length]).join("");
}

export const KINDS = {
  mixed: (seed) => generated(seed),
  hex: (seed) => generated(seed, "0123456789abcdef"),
  lower: (seed) => generated(seed, "abcdefghijklmnopqrstuvwxyz0123456789"),
  base64: (seed) => `${generated(seed, `${LETTERS}0123456789+/`, 43)}=`,
};

/** As a person makes one up. */
export function chosen(seed) {
  return `Winter${generated(seed, "123456789", 4)}!`;
}

/** Here any password is a secret, even a dictionary word. */
export const NAMED = [
  ["variables.tf", 'variable "db_password" {\n  description = "For the database"\n  type = string\n  default = "§"\n}'],
  [
    "ssm.tf",
    'resource "aws_ssm_parameter" "db" {\n  name  = "/prod/db/password"\n  type  = "SecureString"\n  value = "§"\n}',
  ],
  ["run.tf", 'env {\n  name  = "DB_PASSWORD"\n  value = "§"\n}'],
  ["k8s.tf", 'resource "kubernetes_secret" "db" {\n  data = {\n    main = "§"\n  }\n}'],
  ["prod.tfvars", 'admin_password = "§"'],
  ["task.json", '{"environment": [{"name": "DB_PASSWORD", "value": "§"}]}'],
  ["task.json", '[\n  {\n    "value": "§",\n    "name": "DB_PASSWORD"\n  }\n]'],
  ["postman.json", '{"values": [{"key": "client_secret", "type": "default", "value": "§"}]}'],
  ["params.json", '[{"ParameterKey": "DBPassword", "ParameterValue": "§"}]'],
  ["azuredeploy.json", '{"parameters": {\n  "adminPassword": {\n    "value": "§"\n  }\n}}'],
  ["appsettings.json", '{"ConnectionStrings": {"Main": "Initial Catalog=shop;Password=§;"}}'],
  ["object.json", '{"kind": "Secret", "stringData": {"main": "§"}}'],
  ["stack.yaml", "Parameters:\n  DBPassword:\n    Type: String\n    NoEcho: true\n    Default: §"],
  ["pod.yaml", "env:\n  - name: DB_PASSWORD\n    value: §"],
  ["pod.yaml", 'env:\n- value: "§"\n  name: DB_PASSWORD'],
  ["pod.yaml", "env: [{ name: DB_PASSWORD, value: '§' }]"],
  ["db.yaml", "apiVersion: v1\nkind: Secret\nmetadata:\n  name: db\ndata:\n  main: §"],
  ["db.yaml", 'kind: ConfigMap\n---\napiVersion: v1\nstringData:\n  main: "§"\nkind: Secret'],
  ["action.yml", "inputs:\n  api-key:\n    description: The key\n    default: §"],
  ["compose.yml", "services:\n  db:\n    environment:\n      - POSTGRES_PASSWORD=§"],
  ["vars.yml", "ansible_become_pass: §"],
  ["res/values/keys.xml", '<resources>\n  <string name="api_key" translatable="false">§</string>\n</resources>'],
  ["AndroidManifest.xml", '<meta-data\n  android:name="com.google.android.geo.API_KEY"\n  android:value="§" />'],
  ["Info.plist", "<dict>\n  <key>APIKey</key>\n  <string>§</string>\n</dict>"],
  ["hibernate.cfg.xml", '<property name="hibernate.connection.password">§</property>'],
  ["beans.xml", '<property name="password">\n  <value>§</value>\n</property>'],
  ["hive-site.xml", "<property>\n  <name>javax.jdo.option.ConnectionPassword</name>\n  <value>§</value>\n</property>"],
  ["web.xml", "<init-param>\n  <param-name>password</param-name>\n  <param-value>§</param-value>\n</init-param>"],
  ["nuget.config", '<add key="ClearTextPassword" value="§" />'],
  ["App.config", '<setting name="SmtpPassword" serializeAs="String">\n  <value>§</value>\n</setting>'],
  ["settings.xml", "<server>\n  <password>§</password>\n</server>"],
  ["tomcat-users.xml", '<user username="admin" password="§" roles="manager"/>'],
  ["redis.conf", "port 6379\nrequirepass §"],
  ["redis.conf", "masterauth §"],
  ["slapd.conf", "rootpw §"],
  ["keepalived.conf", "authentication {\n  auth_type PASS\n  auth_pass §\n}"],
  [".msmtprc", "account main\npassword §"],
  ["wpa_supplicant.conf", 'network={\n  ssid="home"\n  psk="§"\n}'],
  ["my.cnf", "[client]\npassword=§"],
  ["application.properties", "spring.datasource.password=§"],
  ["config.toml", '[database]\npassword = "§"'],
  ["secrets/db_password.txt", "§"],
  ["deploy/secrets/postgres", "§"],
  ["vault_pass.txt", "§"],
  ["mail.py", 'smtp.login("robot@shop.test", "§")'],
  ["fetch.py", 'requests.get(url, auth=("robot", "§"))'],
  ["fetch.py", "auth = HTTPBasicAuth(user, '§')"],
  ["options.py", 'parser.add_argument("--password", default="§")'],
  ["Db.java", 'Connection c = DriverManager.getConnection(url, "app", "§");'],
  ["Mail.java", 'return new PasswordAuthentication("robot", "§".toCharArray());'],
  ["Mail.cs", 'client.Credentials = new NetworkCredential("robot", "§");'],
  ["fetch.go", 'request.SetBasicAuth("robot", "§")'],
  ["pod.go", 'env := corev1.EnvVar{Name: "DB_PASSWORD", Value: "§"}'],
  ["wp-config.php", "<?php\ndefine( 'DB_PASSWORD', '§' );"],
  ["users.sql", "CREATE USER app IDENTIFIED BY '§';"],
  ["Dockerfile", "ARG NPM_TOKEN=§"],
  ["put.sh", "aws ssm put-parameter --name /prod/db_password --value §"],
];

/** Here a good password is one too. */
export const NEAR_A_PASSWORD = [
  ["variables.tf", 'variable "bootstrap" {\n  sensitive = true\n  default = "§"\n}'],
  ["Account.java", 'String getPassword() {\n  return "§";\n}'],
  ["ks.cfg", "rootpw --plaintext §"],
  ["wifi.ino", 'WiFi.begin("home", "§");'],
  ["db.php", '<?php mysqli_connect("localhost", "root", "§", "shop");'],
  ["userlist.txt", '"app" ""\n"pgbouncer" "§"'],
  ["README.md", "| User | Password |\n| --- | --- |\n| robot | § |"],
  ["config.toml", 'password = """\n§\n"""'],
  ["cache.sh", "redis-cli -h cache -a § ping"],
  ["ldap.sh", "ldapsearch -D cn=admin -w § -b dc=shop"],
  ["users.sh", "htpasswd -b users robot §"],
  ["setup.ps1", '$secure = ConvertTo-SecureString "§" -AsPlainText -Force'],
  ["snmpd.conf", "rocommunity § default"],
  ["values.yaml", "secrets:\n  database: §"],
  ["values.yaml", "passwords:\n- §"],
  ["app.ini", "[credentials]\nrobot = §"],
  ["config/secrets.yml", "production:\n  mailer: §"],
  ["users.csv", "user,password,role\nrobot,§,admin"],
  ["seed.sql", "INSERT INTO users (login, password) VALUES ('robot', '§');"],
  ["form.js", 'await page.fill("#password", "§");'],
  ["users.py", 'PASSWORDS = {\n    "robot": "§",\n}'],
  ["mail.py", 'server.login(\n    "robot",\n    "§",\n)'],
];

/** Here only a generated value is. */
export const NEAR_A_KEY = [
  ["serverless.yml", "provider:\n  environment:\n    BILLING: §"],
  ["pod.yaml", "args:\n  - --api-token\n  - §"],
  ["sign.js", 'const signed = jwt.sign(claims, "§");'],
  ["sign.js", 'const mac = createHmac("sha256", "§");'],
  ["app.js", 'app.use(cookieParser("§"));'],
  ["app.js", 'const API_KEYS = [\n  "§",\n];'],
  ["app.js", '// The token of the billing service\nconst BILLING = "§";'],
  ["app.js", 'const billing = "§"; // API key'],
  ["sms.py", 'sms = Client(account, "§")'],
  ["crypt.py", 'box = Fernet(b"§")'],
  ["Api.swift", 'request.setValue("§", forHTTPHeaderField: "X-Api-Key")'],
  ["api.rs", 'let request = builder.bearer_auth("§");'],
  ["build.gradle", 'buildConfigField "String", "API_KEY", \'"§"\''],
  ["nginx.conf", "proxy_set_header X-Api-Key §;"],
  ["wg0.conf", "[Peer]\nPresharedKey = §"],
  ["named.conf", 'key "update" {\n  algorithm hmac-sha256;\n  secret "§";\n};'],
  ["auth.json", '{\n  "github-oauth": {\n    "github.com": "§"\n  }\n}'],
  ["config.toml", '[tokens]\nbilling = "§"'],
  ["NOTES.md", "The API token is:\n\n    §"],
  ["calls.http", "GET https://api.shop.test/\nX-Auth-Token: §"],
];
