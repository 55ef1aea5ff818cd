// Joins a client's stdio on Linux to a server's on Windows. It runs at both ends, which meet on loopback.
import { spawn } from "node:child_process";
import { connect, createServer } from "node:net";
import process from "node:process";

const { farEnd, cwd, port } = JSON.parse(process.argv[2]);
const words = process.argv.slice(3);

if (process.platform === "win32") {
  const socket = connect(port, "127.0.0.1");
  const server = spawn(words[0], words.slice(1), { cwd, stdio: ["pipe", "pipe", "ignore"] });
  socket.pipe(server.stdin);
  server.stdout.pipe(socket);
} else {
  const listener = createServer((socket) => process.stdin.pipe(socket).pipe(process.stdout));
  listener.listen(0, "127.0.0.1", () => {
    const terms = JSON.stringify({ cwd, port: listener.address().port });
    spawn(farEnd[0], [...farEnd.slice(1), terms, ...words], { stdio: "ignore" }).on("exit", process.exit);
  });
}
