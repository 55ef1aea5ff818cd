import assert from "node:assert/strict";
import { serverTests } from "../support/client.ts";
import { commit, git, gitRepo } from "../support/git.ts";
import { FAST, finding, startReview } from "../support/review.ts";

const filler = (count) => Array.from({ length: count }, (_, n) => `  work(${n});\n`).join("");
const inLongFunction = (line) => `export function run(input) {\n${filler(20)}  ${line}\n${filler(20)}}\n`;
const many = (count, textOf) =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [`use/u${n}.ts`, textOf(n)]));

/** `edits` maps a path to its new text, to null, or to what to replace in it with what. */
async function reviewOf(server, project, edits, config = {}) {
  const dir = gitRepo(project);
  git(dir, "switch", "-q", "-c", "feature");
  const textOf = (path, edit) => Array.isArray(edit) ? project[path].replace(edit[0], edit[1]) : edit;
  commit(dir, Object.fromEntries(Object.entries(edits).map(([path, edit]) => [path, textOf(path, edit)])));
  const differentialConfig = { enabled: true, baseRef: "main", ...config };
  const review = await startReview(server, dir, { ...FAST, differentialConfig });
  const read = await review.read();
  const affected = read.places.filter(({ reason }) => reason === "affected")
    .map(({ path, startLine, endLine }) => `${path}:${startLine}-${endLine}`).sort();
  return { review, ...read, affected, differential: review.started.differential };
}

const EVENTS = {
  "events.ts": "export class EventManager {\n  create(event) {\n    return eval(event.rule);\n  }\n}\n",
  "index.ts": 'export { EventManager } from "./events.ts";\n',
  "book.ts": `import { EventManager } from "./index.ts";\nimport prisma from "prisma";\n${
    inLongFunction(`const m = new EventManager();\n  m.create(input);\n${filler(9)}  prisma.booking.create(input);`)
  }`,
  "injected.ts":
    `import type { EventManager } from "./index.ts";\nexport class A {\n  constructor(private m: EventManager, private other: Map) {}\n  go(e) {\n${
      filler(20)
    }    this.m.create(e);\n${filler(9)}    this.other.create(e);\n  }\n}\n`,
};

serverTests("the context of a change", {
  async "a called function is served, and not a macro that stands in for it or renames it"(server) {
    const { affected } = await reviewOf(server, {
      "auth.h": "#ifdef USE_AUTH\nvoid auth_reset(int id);\n#else\n#define auth_reset(id)\n#endif\n" +
        "#define tls_error TLS_ERROR\n#define TWICE(n) (2 * (n))\n",
      "auth.c": '#include "auth.h"\nvoid auth_reset(int id) {\n  forget(id);\n}\n',
      "main.c": '#include "auth.h"\nint main(void) {\n  return 0;\n}\n',
    }, { "main.c": ["return 0;", "auth_reset(1);\n  return TWICE(tls_error());"] });
    assert.deepEqual(affected, ["auth.c:2-4", "auth.h:7-7"]);
  },

  async "imports, comments, layout and a new export bring nothing"(server) {
    const { affected } = await reviewOf(server, {
      "lib.ts": 'import { x } from "./x.ts";\nexport function total(a, b) {\n  return add(a, "b");\n}\n',
      "x.ts": "export const x = 1;\nexport function hidden() {}\n",
      "index.ts": 'export { total } from "./lib.ts";\n',
      "app.ts": `import { total } from "./index.ts";\n${inLongFunction("total(Array.from(input), 1);")}`,
      "s/a.go": 'package server\n\nimport "fmt"\n\nfunc A() {}\n',
      "s/b.go": "package server\n\nfunc B() { A() }\n",
    }, {
      "lib.ts": "/** Sums. */\nexport function total(\n  a,\n  b,\n) {\n  return add(a, 'b')\n}\n",
      "x.ts": ["export const x", "export const y = 2;\nexport const x"],
      "index.ts": [/$/, 'export { x } from "./x.ts";\n'],
      "s/a.go": ['import "fmt"', "// Serves."],
    });
    assert.deepEqual(affected, []);
  },

  async "a method's signature brings its calls through barrels and injection, and no namesake"(server) {
    const { affected } = await reviewOf(server, EVENTS, { "events.ts": ["(event)", "(event, user)"] });
    assert.deepEqual(affected, ["book.ts:25-25", "injected.ts:25-25"]);
  },

  async "a removed overload brings each line that calls it, also beside a call of the one that stays"(server) {
    const calls = ["Tax.of(1);", "sum(Tax.of(1), Tax.of(2, 3));", "Tax.of(4, 5);"];
    const { affected } = await reviewOf(server, {
      "Tax.java": "class Tax {\n  static int of(int a) { return a; }\n  static int of(int a, int b) { return b; }\n}\n",
      "Shop.java": `class Shop {\n  void run() {\n${calls.map((call) => `    ${call}\n${filler(3)}`).join("")}  }\n}\n`,
    }, { "Tax.java": ["  static int of(int a, int b) { return b; }\n", ""] });
    assert.deepEqual(affected, ["Shop.java:11-11", "Shop.java:7-7"]);
  },

  async "a namesake that is put above another brings no caller of that one, unless it changed too"(server) {
    const action = (id) => `    { id: ${id}, runAction() { return perform(${id}); } },\n`;
    const project = {
      "menu.ts": `export function makeMenu() {\n  return [\n${action(1)}  ];\n}\n`,
      "use.ts": `export function press(menu) {\n  menu.runAction();\n}\n`,
    };
    const inserted = await reviewOf(server, project, { "menu.ts": [action(1), action(2) + action(1)] });
    assert.deepEqual(inserted.affected, []);
    const rewritten = await reviewOf(server, project, { "menu.ts": [action(1), action(2) + action(3)] });
    assert.deepEqual(rewritten.affected, ["use.ts:1-3"]);
  },

  async "a receiver is known by the method that gave it, and is not mistaken for a macro's argument"(server) {
    const { affected } = await reviewOf(server, {
      "go.mod": "module shop\n",
      "conf/conf.go": "package conf\n\ntype Conf struct{}\ntype Auth struct{}\ntype Log struct{}\n\n" +
        "func (c Conf) Account() *Auth { return nil }\nfunc (c Conf) Journal() *Log { return nil }\n\n" +
        "func (a *Auth) Logout(host string) {}\n",
      "cmd/out.go":
        'package cmd\n\nimport "shop/conf"\n\nfunc run(c conf.Conf) {\n\ta := c.Account()\n\ta.Logout("h")\n' +
        `${filler(5)}\tb := c.Journal()\n\tb.Logout("h")\n}\n`,
      "src/lib.rs": "mod document;\nmod keys;\n",
      "src/document.rs": "pub struct Document;\nimpl Document {\n  pub fn pairs(&self) {}\n}\n",
      "src/keys.rs": `fn press(editor: &Editor) {\n  let (view, doc) = current!(editor);\n  doc.pairs();\n${
        filler(5)
      }}\n`,
    }, { "conf/conf.go": ["host string", "host, user string"], "src/document.rs": ["&self", "&self, n: u8"] });
    assert.deepEqual(affected, ["cmd/out.go:7-7", "src/keys.rs:3-3"]);
  },

  async "a mixin or a base class that calls what its heir defines is a caller, and another one is not"(server) {
    const mixin = (name) => `module ${name}\n  def check(token)\n    kind(token)\n${filler(5)}  end\nend\n`;
    const base = (name) => `class ${name}:\n  def run(self):\n    self.step(1)\n${filler(5).replaceAll("  ", "    ")}`;
    const { affected } = await reviewOf(server, {
      "comma.rb": "class Comma\n  include Spacing\n  def kind(token)\n  end\nend\n",
      "spacing.rb": mixin("Spacing"),
      "other.rb": mixin("Other"),
      "job.py": "from base import Base\nclass Job(Base):\n  def step(self, a):\n    pass\n",
      "base.py": base("Base"),
      "other.py": base("Other"),
    }, { "comma.rb": ["(token)", "(token, after)"], "job.py": [", a", ", a, b"] });
    assert.deepEqual(affected, ["base.py:3-3", "spacing.rb:3-3"]);
  },

  async "a data class's new field brings the places that construct it, unless it has a default"(server) {
    const project = {
      "shapes.py": "@dataclass(frozen=True)\nclass Box:\n    width: int\n\n\nclass Row(NamedTuple):\n    size: int\n",
      "make.py": `from shapes import Box, Row\n${"work()\n".repeat(9)}Box(1)\n${"work()\n".repeat(9)}Row(1)\n`,
    };
    const affectedBy = async (last, added) =>
      (await reviewOf(server, project, { "shapes.py": [last, `${last}\n    ${added}`] })).affected;
    assert.deepEqual(await affectedBy("width: int", "depth: int"), ["make.py:11-11"]);
    assert.deepEqual(await affectedBy("size: int", "rank: int"), ["make.py:21-21"]);
    for (const value of ["field()", "dataclasses.field(repr=False)", "Field(..., gt=0)", "attr.ib(\n  eq=False)"]) {
      assert.deepEqual(await affectedBy("width: int", `depth: int = ${value}`), ["make.py:11-11"], value);
    }
    for (
      const value of ["0", "field(default=0)", "field(default_factory=int)", "field(init=False)", "Field(0, gt=-1)"]
    ) {
      assert.deepEqual(await affectedBy("width: int", `depth: int = ${value}`), [], value);
    }
    assert.deepEqual(await affectedBy("width: int", "count: ClassVar[int]"), []);
  },

  async "an edit to a data class brings its constructions only if one of them can break"(server) {
    const cases = [
      ["class Box(Mixin, BaseModel):", "", "depth: Annotated[int, Field(gt=0)]", true],
      ["class Box(ShopModel):", "", 'depth: int = Field(..., description="no default=3")', true],
      ["class Base(BaseModel):\n    pass\nclass Box(Base):", "", "depth: int = Field(  # cm\n        gt=0)", true],
      ["@dataclass\nclass Box:", "depth: int = field(default=0)", "depth: int = field()", true],
      ["@dataclass\nclass Box:", "depth: int", "", true],
      ["@dataclass\nclass Box:", "depth: int", "depth: int = 0", false],
      ["@dataclass\nclass Box:", "", "_: KW_ONLY\n    depth: int = 0", false],
      ["class Box(TypedDict):", "", "depth: NotRequired[int]", false],
      ["class Box(TypedDict, total=False):", "", "depth: int", false],
      ["class Box(TypedDict, total=False):", "", "depth: Required[int]", true],
      ["@dataclass\nclass Box:", "name: str\n    depth: int", "depth: int\n    name: str", true],
      ["@dataclass\nclass Box:", "depth: int", "_: KW_ONLY\n    depth: int", true],
      ["class Box(BaseModel):", "name: str\n    depth: int", "depth: int\n    name: str\n    _cache: dict", false],
      ["class Box(TrainedModel):\n    def __init__(self, a): pass", "", "depth: int", false],
      ["class Box(Shape):", "", "depth: int", false],
    ];
    for (const [head, before, after, breaks] of cases) {
      const [old, now] = [before, after].map((field) => `${head}\n    width: int\n    ${field}\n`);
      const project = { "shapes.py": old, "make.py": `from shapes import Box\n${"work()\n".repeat(9)}Box(1)\n` };
      const { affected } = await reviewOf(server, project, { "shapes.py": [old, now] });
      assert.deepEqual(affected, breaks ? ["make.py:11-11"] : [], now);
    }
  },

  async "a class's first constructor brings the places that construct it, if it needs arguments"(server) {
    const project = {
      "user.py": "class User:\n    def hi(self):\n        pass\n",
      "app.py": "from user import User\nuser = User()\n",
    };
    const affectedBy = async (parameters) =>
      (await reviewOf(server, project, { "user.py": [":\n", `:\n    def __init__(${parameters}):\n        pass\n`] }))
        .affected;
    assert.deepEqual(await affectedBy("self, db"), ["app.py:2-2"]);
    assert.deepEqual(await affectedBy("self, db=None"), []);
  },

  async "a default export with a common name is sought only where it is imported"(server) {
    const handler = "function handler(request) {\n  return request;\n}\nexport default handler;\n";
    const { affected, differential } = await reviewOf(server, {
      ...many(12, () => `${handler}${"// More.\n".repeat(300)}`),
      "use/all.ts": `import handler from "./u0.ts";\n${inLongFunction("handler(input);")}`,
    }, { "use/u0.ts": ["return request", "return request.body"] });
    assert.deepEqual([affected, differential.leftOut], [["use/all.ts:23-23"], undefined]);
  },

  async "a common name does not use up the search for the callers of another"(server) {
    const stranger = `fn f(a: Other) {\n  a.map;\n  Other::new();\n}\n// ${"x".repeat(400)}\n`.padEnd(
      45_000,
      "// words\n",
    );
    const strangers = Array.from({ length: 60 }, (_, n) => [`src/u/u${n}.rs`, stranger]);
    const caller = `use crate::node::Node;\nfn g() {\n  Node::new(1);\n${filler(5)}}\n`.padEnd(46_000, "// words\n");
    const { affected } = await reviewOf(server, {
      ...Object.fromEntries(strangers),
      "src/lib.rs": "mod node;\nmod keys;\n",
      "src/node.rs": "pub struct Node {\n  pub map: u8,\n}\nimpl Node {\n  pub fn new(a: u8) {}\n}\n",
      "src/keys.rs": caller,
    }, { "src/node.rs": [/map: u8([^]*)a: u8/, "map: u16$1"] });
    assert.deepEqual(affected, ["src/keys.rs:3-3"]);
  },

  async "a test's stand-in is not served as the definition of what source calls"(server) {
    const { affected } = await reviewOf(server, {
      "ids.ts": 'import short from "short";\nconst translator = short();\nexport const id = (a) => a;\n',
      "ids.test.ts": 'mock("short", () => ({\n  fromLongId: (a) => "x",\n}));\n',
    }, { "ids.ts": ["=> a", "=> translator.fromLongId(a)"] });
    assert.deepEqual(affected, []);
  },

  async "a checked-in bundle is no user, and a script with one long string is"(server) {
    const { affected, differential } = await reviewOf(server, {
      "lib.js": "export function chargeCard(a) {\n  return a;\n}\n",
      "app.js": `import { chargeCard } from "./lib.js";\n${inLongFunction("chargeCard(input);")}`,
      "logo.js": `import { chargeCard } from "./lib.js";\nconst a = "data:image/png;${
        "iVBO".repeat(30_000)
      }";\nchargeCard(a);\n`,
      "tool.cjs": `const { chargeCard } = require("./lib.js");\n${
        `${"var a = chargeCard(1);".repeat(50)}\n`.repeat(100)
      }`,
    }, { "lib.js": ["(a)", "(a, b)"] });
    assert.deepEqual([affected, differential.affectedOmitted], [["app.js:23-23", "logo.js:3-3"], undefined]);
  },

  async "a long function is told from a reformat by what follows its first difference"(server) {
    const project = {
      "lib.ts": `export function total(a) {\n${filler(40)}  first(a, "x");\n${filler(40)}  return last(a);\n}\n`,
      "app.ts": `import { total } from "./lib.ts";\n${inLongFunction("total(input);")}`,
    };
    const respelt = project["lib.ts"].replace('(a, "x")', "(\n    a,\n    'x',\n  )");
    const affectedBy = async (text) => (await reviewOf(server, project, { "lib.ts": text })).affected;
    assert.deepEqual(await affectedBy(respelt), []);
    assert.deepEqual(await affectedBy(respelt.replace("last(a)", "last(-a)")), ["app.ts:23-23"]);
  },

  async "one member of a widely used type brings the users of that member"(server) {
    const user = (line) =>
      `import type { User } from "../user.ts";\nexport function f(u: User, o: Order) {\n${filler(9)}  ${line}\n}\n`;
    const { affected } = await reviewOf(server, {
      "user.ts": "export interface User {\n  name: string;\n  email: string;\n}\n",
      ...many(12, (n) => user(n === 0 ? "send(u.email);" : "send(u.name, o.email);")),
    }, { "user.ts": ["email: string", "email?: string[]"] });
    assert.deepEqual(affected, ["use/u0.ts:12-12"]);
  },

  async "a name that a barrel stops passing on brings its users"(server) {
    const { affected } = await reviewOf(server, {
      "a.ts": "export function one() {}\n",
      "b.ts": "export function two() {}\n",
      "index.ts": 'export { one } from "./a.ts";\nexport * from "./b.ts";\nexport const three = 3;\n',
      "app.ts": `import { one, two } from "./index.ts";\n${inLongFunction(`one();\n${filler(9)}  two();`)}`,
      "direct.ts": `import { one } from "./a.ts";\n${inLongFunction("one();")}`,
    }, { "index.ts": "export const three = 3;\n" });
    assert.deepEqual(affected, ["app.ts:23-23", "app.ts:33-33"]);
  },

  async "a body brings a few callers and counts the rest, and a signature brings them all"(server) {
    const project = {
      "fee.ts": "export function fee(cents) {\n  return cents / 10;\n}\n",
      ...many(30, () => `import { fee } from "../fee.ts";\n${inLongFunction("fee(input);")}`),
    };
    const body = await reviewOf(server, project, { "fee.ts": ["10", "20"] });
    assert.deepEqual([body.affected.length, body.differential.affectedOmitted], [5, 25]);
    assert.deepEqual(body.differential.leftOut.uses, { fee: 25 });
    assert.match(body.differential.leftOut.fetch, /elenchus_search.*uses \["fee"\]/);
    assert.equal((await reviewOf(server, project, { "fee.ts": ["(cents)", "(cents, rate)"] })).affected.length, 30);
  },

  async "the report of a later push still counts the places that the first review left unread"(server) {
    const { review } = await reviewOf(server, {
      "fee.ts": "export function fee(cents) {\n  return cents / 10;\n}\n",
      ...many(30, () => `import { fee } from "../fee.ts";\n${inLongFunction("fee(input);")}`),
    }, { "fee.ts": ["10", "20"] });
    await review.finish();
    commit(review.dir, { "notes.md": "The fee is lower now.\n" });
    const differentialConfig = { baseRef: "main", resume: true };
    const later = await startReview(server, review.dir, { ...FAST, differentialConfig });
    assert.match((await later.finish()).text, /25 places that the change affects went unread/);
  },

  async "new lines bring what they call, and no other holder of a field's name"(server) {
    const { affected, text } = await reviewOf(server, {
      "lib.ts":
        `// Rounds down.\nexport function short(a) {\n  return a | 0;\n}\n\n// Slow.\nexport function long(a) {\n${
          filler(90)
        }}\n`,
      "job.ts": 'import { long, short } from "./lib.ts";\nexport function retry(task) {\n  work(task);\n}\n',
      "sweep.ts": inLongFunction(`if (input.retryCount > 3) drop(input);\n${filler(9)}  const retryCount = 0;`),
      "schema.prisma": `model Task {\n  id Int\n  retryCount Int\n}\n`,
    }, { "job.ts": ["work(task);", "task.retryCount = short(long(task));"] });
    assert.deepEqual(affected, ["lib.ts:1-4", "lib.ts:6-7"]);
    assert.match(text, /defines long, lines 7-98/);
  },

  async "a call through an interface brings its only implementation, and with two the interface"(server) {
    const store = (name) => `export class ${name} implements Store {\n  saveOrder(a) {\n    write(a);\n  }\n}\n`;
    const project = {
      "store.ts": "export interface Store {\n  saveOrder(a): void;\n}\n",
      "disk.ts": store("Disk"),
      "stranger.ts": "export class Audit {\n  saveOrder(a) {\n    note(a);\n  }\n}\n",
      "shop.ts": 'import type { Store } from "./store.ts";\nexport function buy(to: Store) {\n  work(to);\n}\n',
    };
    const edit = { "shop.ts": ["work(to)", "to.saveOrder(1)"] };
    assert.deepEqual((await reviewOf(server, project, edit)).affected, ["disk.ts:2-4"]);
    const withTwo = await reviewOf(server, { ...project, "cloud.ts": store("Cloud") }, edit);
    assert.deepEqual(withTwo.affected, ["store.ts:2-2"]);
  },

  async "a call brings the method of its own receiver, and none for a dependency's"(server) {
    const type = (name, members) => `class ${name} {\n${members}}\n`;
    const detach = "  void detach() {\n  }\n";
    const { affected } = await reviewOf(server, {
      "Regex.java": type("Regex", "  static Regex compile(String a) { return null; }\n  void matcher(String a) {}\n"),
      "ANodes.java": type("Nodes", detach),
      "Node.java": type("Node", detach),
      "Page.java": type("Page", '  Pattern word = Pattern.compile("a");\n  void run() {\n    work();\n  }\n'),
    }, { "Page.java": ["work();", 'word.matcher("b");\n    each(node -> node.detach());'] });
    assert.deepEqual(affected, ["Node.java:2-3"]);
  },

  async "of a method and its overrides, a call brings the one that its receiver has"(server) {
    const method = "    def flush_all(self):\n        pass\n";
    const project = {
      "a.py": `class Base:\n${method}`,
      "z/kid.py": `from a import Base\nclass Kid(Base):\n${method}`,
      "app.py": "from z.kid import Kid\nfrom a import Base\ndef run(one: Kid, two: Base):\n    pass\n",
    };
    const broughtBy = async (path, call) => (await reviewOf(server, project, { [path]: ["pass", call] })).affected;
    assert.deepEqual(await broughtBy("app.py", "one.flush_all()"), ["z/kid.py:3-4"]);
    assert.deepEqual(await broughtBy("app.py", "two.flush_all()"), ["a.py:2-3"]);
    assert.deepEqual(await broughtBy("z/kid.py", "super().flush_all()"), ["a.py:2-3"]);
  },

  async "a constructor's signature brings the calls through its heirs, and its body does not"(server) {
    const project = {
      "base.ts": "export class Base {\n  constructor(a) {\n    work(a);\n  }\n}\n",
      "kid.ts": 'import { Base } from "./base.ts";\nexport class Kid extends Base {}\n',
      "app.ts": 'import { Kid } from "./kid.ts";\nnew Kid(1);\n',
    };
    assert.deepEqual((await reviewOf(server, project, { "base.ts": ["(a)", "(a, b)"] })).affected, ["app.ts:2-2"]);
    assert.deepEqual((await reviewOf(server, project, { "base.ts": ["work", "rest"] })).affected, []);
  },

  async "an optional parameter that pushes another along brings the call that passes both"(server) {
    const head = 'import { send } from "../mail.ts";\n';
    const { affected } = await reviewOf(server, {
      "mail.ts": "export function send(to, body = 0) {}\n",
      ...many(12, () => `${head}send(1);\n`),
      "use/z.ts": `${head}send(1, 2);\n`,
    }, { "mail.ts": ["to,", "to, copy = 0,"] });
    assert.ok(affected.includes("use/z.ts:2-2"), affected.join());
  },

  async "two namesakes that swap their bodies bring their callers"(server) {
    const rates = (first, second) =>
      `if FAST:\n    def rate_of(a):\n        return ${first}\nelse:\n    def rate_of(a):\n        return ${second}\n`;
    const project = { "rates.py": rates(1, 2), "app.py": "from rates import rate_of\nrate_of(1)\n" };
    assert.deepEqual((await reviewOf(server, project, { "rates.py": rates(2, 1) })).affected, ["app.py:2-2"]);
  },

  async "the Critic gets a finding's caller where it is now"(server) {
    const app = 'import { total } from "./lib.ts";\ntotal(1);\n';
    const project = { "lib.ts": "export function total(a) {}\n", "app.ts": app };
    const { review } = await reviewOf(server, project, { "lib.ts": ["(a)", "(a, b)"] });
    await review.verifier({ issuesRaised: [finding({ location: "lib.ts:1", evidence: "function total(a, b) {}" })] });
    review.edit({ "app.ts": filler(30) + app });
    const { text } = await review.send("get_role_prompt", { role: "critic" });
    assert.match(text, /^Uses of total outside tests: app\.ts:32\./m);
    assert.match(text, /^32\| total\(1\);$/m);
  },

  async "a word in a manual page or a diagram is no caller"(server) {
    const { affected } = await reviewOf(server, {
      "main.rs": "fn run() {\n  work(1);\n}\nfn loadTheme() {\n  work(1);\n}\n",
      "tool.1.in": "To see the main options, run it.\n",
      "flow.mmd": "start --> loadTheme\n",
    }, { "main.rs": [/1/g, "2"] });
    assert.deepEqual(affected, []);
  },

  async "a new branch brings the function whose result it tests, and a page that has the word is no user"(server) {
    const { affected, differential } = await reviewOf(server, {
      "sms.ts": "export function queueSms(to) {\n  return to && send(to);\n}\n",
      "job.ts":
        'import * as sms from "./sms.ts";\nexport function sendAll(to) {\n  const sent = sms.queueSms(to);\n  if (sent) {\n    done();\n  }\n}\n',
      "guide.mdx": "Call sendAll to send.\n",
      "index.html": "<p>sendAll</p>\n",
    }, { "job.ts": ["    done();\n  }", "    done();\n  } else {\n    retry();\n  }"] });
    assert.deepEqual([affected, differential.foundByName], [["sms.ts:1-3"], undefined]);
  },

  async "a very long function is cut to its head and the parts that matter"(server) {
    const text = `export function big(a) {\n  const unitPrice = a;\n${filler(400)}  charge(unitPrice);\n${
      filler(400)
    }}\n`;
    const read = await reviewOf(server, { "big.ts": text }, {
      "big.ts": ["charge(unitPrice)", "charge(unitPrice * 2)"],
    });
    assert.match(read.text, /^1\| export function big[^]*^2\| {3}const unitPrice[^]*^\+403\|/m);
    assert.ok(read.places.reduce((sum, { startLine, endLine }) => sum + endLine - startLine + 1, 0) < 50);
  },

  async "large deleted files are outlined, and their remaining users served"(server) {
    const large = (n) => `export function first${n}() {\n${filler(1_000)}}\nexport function second${n}() {}\n`;
    const project = {
      ...many(5, large),
      "app.ts": `import { second0 } from "./use/u0.ts";\n${inLongFunction("second0();")}`,
    };
    const { text, bytes, affected, review } = await reviewOf(server, project, many(5, () => null));
    assert.match(text, /deleted, 1003 lines not shown; it defined first4:1 second4:1003/);
    assert.ok(bytes < 4_000, `${bytes} bytes`);
    assert.deepEqual(affected, ["app.ts:23-23"]);
    assert.equal((await review.finish()).json.verdict, "PASS");
  },

  async "a file whose name starts with a dot is found by its importers"(server) {
    const project = {
      ".rules.js": "export default function rules() {}\n",
      "app.js": 'import "./.rules.js";\n',
      "b.js": "b();\n",
    };
    assert.deepEqual((await reviewOf(server, project, { ".rules.js": null })).affected, ["app.js:1-1"]);
  },

  async "a definition comes before its users and tests come last, with leads only on changed lines"(server) {
    const { files, review } = await reviewOf(server, {
      "a.test.js": "test();\n",
      "auth.js": 'import { z } from "./z.js";\nexport function login(a) {\n  eval(a);\n  return z;\n}\n',
      "z.js": "export const z = 1;\n",
    }, { "a.test.js": "test(1);\n", "auth.js": ["return z", "return eval(z)"], "z.js": ["1", "2"] });
    assert.deepEqual([...new Set(files.map(({ path }) => path))], ["z.js", "auth.js", "a.test.js"]);
    assert.deepEqual(review.started.preAnalysis.leads.map(({ line }) => line), [4]);
  },

  async "a finding has its true callers only, even with affected code switched off"(server) {
    const edit = { "events.ts": ["event.rule", "event.code"] };
    const { review, affected } = await reviewOf(server, EVENTS, edit, { includeAffectedDependencies: false });
    assert.deepEqual(affected, []);
    const flaw = finding({ location: "events.ts:3", evidence: "return eval(event.code);" });
    assert.equal((await review.verifier({ issuesRaised: [flaw] })).nextStep, "critic");
    const { callers, totalCallers } = (await review.issue("SEC-01")).impact;
    assert.deepEqual([callers.map(({ path, line }) => `${path}:${line}`), totalCallers], [[
      "book.ts:25",
      "injected.ts:25",
    ], 2]);
  },
});
