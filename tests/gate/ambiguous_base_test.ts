import { Team } from "../record/team.ts";
import { code } from "./commands.ts";

Deno.test("a tag or a branch that is named after the remote's base does not stand in for it", async () => {
  await using team = new Team();
  const max = team.member("Max");
  max.branch("one", { "one.js": code("one") });
  for (const kind of ["tag", "branch"]) {
    max.git(kind, "origin/main");
    await max.gate(2, /origin\/main names both refs\/(tags|heads)\/origin\/main and refs\/remotes\/origin\/main/);
    max.git(kind, "-f", "origin/main", "refs/remotes/origin/main");
    await max.gate(2, /covered by no review: one\.js/);
    max.git(kind, "-d", "origin/main");
  }
});
