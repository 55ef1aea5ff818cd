// A client that starts long work, and is killed outright as soon as the work is under way.
import { startServer } from "../support/client.ts";

const [workingDir, dataDir] = Deno.args;
const server = await startServer({ dataDir });
await server.send("start_session", { workingDir, target: "." }, {
  onprogress() {
    console.log("working");
    Deno.kill(Deno.pid, "SIGKILL");
  },
});
