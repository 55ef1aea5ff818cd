// Runs a command, and dies by SIGKILL just before its Nth change to the disk. One that lives prints how many it made.
// A kill from outside would race with the command, and a quick disk lets the command win.
import { command } from "../gate/commands.ts";

const [fatal, dataDir, ...words] = Deno.args;
let changes = 0;

function countCalls(owner, name) {
  const original = owner[name];
  owner[name] = function (...args) {
    if (++changes === Number(fatal)) Deno.kill(Deno.pid, "SIGKILL");
    return original.apply(this, args);
  };
}

for (const name of ["mkdirSync", "renameSync", "removeSync"]) countCalls(Deno, name);
for (const name of ["writeSync", "syncSync"]) countCalls(Deno.FsFile.prototype, name);

await command({ dataDir }, Deno.cwd(), words);
console.log(String(changes));
Deno.exit(0);
