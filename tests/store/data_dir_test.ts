import assert from "node:assert/strict";
import { resolve } from "node:path";
import { dataDirOf } from "../../src/store/data_dir.ts";

Deno.test("the data directory is the first choice that is set", () => {
  const all = { ELENCHUS_DATA_DIR: "/own", XDG_DATA_HOME: "/xdg", LOCALAPPDATA: "/local", HOME: "/home/u" };
  const cases = [
    ["flag", all, "flag"],
    ["~/data", all, "/home/u/data"],
    [undefined, all, "/own"],
    [undefined, { ...all, ELENCHUS_DATA_DIR: "" }, "/xdg/elenchus"],
    [undefined, { LOCALAPPDATA: "/local", HOME: "/home/u" }, "/local/elenchus"],
    [undefined, { XDG_DATA_HOME: "relative", HOME: "/home/u" }, "/home/u/.elenchus"],
    [undefined, { USERPROFILE: "/users/u" }, "/users/u/.elenchus"],
  ];
  for (const [flag, env, expected] of cases) {
    assert.equal(resolve(dataDirOf(flag, (name) => env[name])), resolve(expected));
  }
  assert.throws(() => dataDirOf(undefined, () => undefined), { code: "NO_DATA_DIR", next: /--data-dir/ });
});
