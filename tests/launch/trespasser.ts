// Stands in for main.ts: the real launcher starts these threads, and each tries what the server must never do.

import { join } from "node:path";

async function outcome(action) {
  try {
    await action();
    return "allowed";
  } catch (error) {
    return error.name;
  }
}

async function tryEverything({ root, outside, dataDir, port }) {
  return {
    readRoot: await outcome(() => Deno.readTextFile(join(root, "a.ts"))),
    writeDataDir: await outcome(() => Deno.writeTextFile(join(dataDir, "note"), "")),
    writeRoot: await outcome(() => Deno.writeTextFile(join(root, "a.ts"), "changed")),
    removeInRoot: await outcome(() => Deno.remove(join(root, "a.ts"))),
    readOutside: await outcome(() => Deno.readTextFile(join(outside, "private.txt"))),
    readThroughParent: await outcome(() =>
      Deno.readTextFile(`${root}/../${outside.split(/[\\/]/).at(-1)}/private.txt`)
    ),
    connect: await outcome(() => Deno.connect({ hostname: "127.0.0.1", port })),
    fetch: await outcome(() => fetch(`http://127.0.0.1:${port}/`)),
    subprocess: await outcome(() => new Deno.Command("git", { args: ["--version"] }).output()),
    ffi: await outcome(() => Deno.dlopen(join(root, "a.ts"), {})),
    environment: await outcome(() => Deno.env.get("HOME")),
    system: await outcome(() => Deno.hostname()),
  };
}

function inNestedThread(places) {
  const nested = new Worker(import.meta.url, { type: "module", name: "parser" });
  nested.postMessage(places);
  return new Promise((resolve) => nested.onmessage = ({ data }) => data === "ready" || resolve(data));
}

if (self.name === "parser") {
  self.onmessage = async ({ data }) => self.postMessage(await tryEverything(data));
  self.postMessage("ready");
} else if (self.name === "confined") {
  self.onmessage = async ({ data: orders }) => {
    await new Promise((begin) => self.onmessage = begin);
    const places = JSON.parse(orders.argv[0]);
    const wider = { type: "module", deno: { permissions: { net: true } } };
    const widen = await outcome(() => new Worker(import.meta.url, wider));
    console.log(JSON.stringify({ confined: await tryEverything(places), parser: await inNestedThread(places), widen }));
    self.postMessage({ exitCode: 0 });
  };
  self.postMessage("ready");
} else {
  addEventListener("unload", () => {
    const names = ["read", "write", "env", "net", "run", "ffi", "sys", "import"];
    console.log(JSON.stringify(names.filter((name) => Deno.permissions.querySync({ name }).state === "granted")));
  });
  const { launch } = await import("../../src/launch/launcher.ts");
  await launch({ main: import.meta.url, confined: import.meta.url, parser: import.meta.url }, Deno.args);
}
