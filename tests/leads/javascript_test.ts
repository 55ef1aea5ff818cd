import assert from "node:assert/strict";
import { checkLeads, leadsOf, slashes } from "./check_leads.ts";

const CODE = `
  const cp = require("child_process"), run = promisify(cp.exec), { join } = require("path");
  cp.exec("ls " + dir);                                   <= shell-command
  run(\`ls \${dir}\`);                                    <= shell-command
  cp.spawn(program, ["-l"]);                              <= shell-command
  cp.execFile("git", ["log", "-1"]);
  cp.exec("ls " + quote(dir));
  const listing = "ls " + "-l"; cp.execSync(listing);
  pattern.exec(text);
  eval(source);                                           <= dynamic-code
  new Function("a", body);                                <= dynamic-code
  eval("1" /* + source */);
  db.get("SELECT * FROM t WHERE id = " + id);             <= sql-string
  db.query("SELECT * FROM t WHERE id = ?", [id]);
  say("select one from " + list);
  node.innerHTML = html;                                  <= html-string
  node.innerHTML = "";
  row = \`<td>\${cell}</td>\`;                            <= html-string
  row = "<td>" + escapeHtml(cell) + "</td>";
  type = "Array<" + item + ">";
  text.replace("<", "&lt;");                              <= partial-escape
  text.replace(/\\.\\.\\//g, "");                         <= partial-escape
  text.replace(/</g, "&lt;");
  join(root, name);                                       <= file-path
  fs.readFile(root + req.url);                            <= file-path
  res.writeHead(302, { location: next });                 <= redirect
  res.writeHead(302, { location: "/home" });
  join(__dirname, "a.txt"); words.join(separator);
  res.redirect(next);                                     <= redirect
  res.redirect(301, "/home");
  target[key] = value;                                    <= computed-key
  target.key = target["key"] = list[i] = list[list.length - 1] = 1;
  seen[key] = true;
  const table = Object.create(null); table[key] = 1;
  /^(a+)+$/.test(text);                                   <= exponential-regex
  new RegExp("\\\\s+" + "$");                             <= polynomial-regex
  const tail = ["a", "b+c"].join("|"); RegExp(tail);      <= polynomial-regex
  new RegExp("^" + word);                                 <= dynamic-regex
  /^\\w+$/.test(text);
  target[keys[keys.length - 1]] = value;                  <= computed-key
  serializer.unserialize(cookie);                         <= unsafe-deserialization
  const asked = root + "/" + leaf; fs.stat(asked, done);  <= file-path
  fs.stat(given, done);
  new Buffer(size);                                       <= unsafe-memory
  Math.random();                                          <= weak-random
  sizes[0] % 10;
  crypto.createHash("md5");                               <= weak-crypto
  crypto.createHash("sha256");
  connect({ rejectUnauthorized: false });                 <= certificate-check-off
  process.env["NODE_TLS_REJECT_UNAUTHORIZED"] = "0";      <= certificate-check-off
  connect({ rejectUnauthorized: true });
  const bytes = crypto.randomBytes(8); bytes[0] % 10;     <= weak-random
  try { save(); } catch { /* later */ }                   <= swallowed-error
  save().catch(() => {});                                 <= swallowed-error
  try { save(); } catch (error) { log(error); }
  const token = "${"ghp_" + "a1B2c3".repeat(6)}";         <= secret
  help = "eval(source); Math.random()";`;

for (const path of ["a.js", "a.ts", "a.tsx"]) Deno.test(`leads in ${path}`, () => checkLeads(path, slashes, CODE));

Deno.test("leads in JSX and in a component's script", async () => {
  await checkLeads("a.tsx", slashes, "\n<p dangerouslySetInnerHTML={{ __html: body }} />; <= html-string");
  await checkLeads("a.vue", slashes, "\n<p>eval(a)</p>\n<script>\neval(b); <= dynamic-code\n</script>");
});

Deno.test("a parameter is a variable even if it is also given a fixed value", () =>
  checkLeads(
    "a.js",
    slashes,
    `\nfunction run(command) { if (!command) command = "ls"; execSync(command); } <= shell-command`,
  ));

Deno.test("a long string or chain has its lead where the variable or the call is", () =>
  checkLeads(
    "a.js",
    slashes,
    `
    page = "<ul>" +
      "<li>" + name + "</li>" + <= html-string
      other + "</ul>";
    $("#a")
      .html(body); <= html-string`,
  ));

Deno.test("a run of similar writes has one lead for every few lines, and `i` may be a key", () =>
  checkLeads(
    "a.js",
    slashes,
    `
    for (var i in from) to[i] = from[i]; <= computed-key
    to[a] = from;
    to[b] = from;
    to[c] = from;
    to[d] = from; <= computed-key`,
  ));

Deno.test("a private key of many lines is one lead", async () => {
  const edge = (word) => `-----${word} PRIVATE ` + "KEY-----";
  const key = [edge("BEGIN"), ...Array(5).fill("MIIEvQ1x".repeat(8)), edge("END")].join("\n");
  assert.deepEqual((await leadsOf("a.js", `const pem = \`${key}\`;`)).map(({ rule }) => rule), ["secret"]);
});

Deno.test("input from a request, followed through variables, gives the top weight", async () => {
  const code =
    "const { name } = req.query;\nconst file = name.trim();\npath.join(root, file);\n\n\n\npath.join(root, other);";
  assert.deepEqual((await leadsOf("a.js", code)).map(({ line, weight }) => [line, weight]), [[3, 3], [7, 1]]);
});

Deno.test("a lead holds nothing of the code", async () => {
  const token = "ghp_" + "a1B2c3".repeat(6);
  const leads = await leadsOf("a.js", `execSync("login ${token} " + user);`);
  assert.deepEqual(leads.map(({ rule }) => rule), ["shell-command", "secret"]);
  assert.ok(!JSON.stringify(leads).includes(token.slice(4, 12)));
});

Deno.test("cycles, long chains and deep nesting end", async () => {
  const chain = Array.from({ length: 3_000 }, (_, i) => `var v${i} = v${i + 1};`).join("\n");
  const code = `var a = b, b = a; eval(a);\neval(v0);\neval(${"(".repeat(2_000)}x${")".repeat(2_000)});\n${chain}`;
  assert.deepEqual((await leadsOf("a.js", code)).map(({ line }) => line), [1, 2, 3]);
});
