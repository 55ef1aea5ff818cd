// The entry of every thread. Each loads only the code of its own job, because start-up time is spent three times over.

const thread = "postMessage" in self ? self.name : "launcher";

if (thread === "parser") {
  // Deno drops a message that nobody listens for, and the first job arrives while the parser is still loading.
  const early: unknown[] = [];
  const hold = (event: Event) => early.push((event as MessageEvent).data);
  self.addEventListener("message", hold);
  const { runParserWorker } = await import("./code/parser_worker.ts");
  runParserWorker();
  self.removeEventListener("message", hold);
  for (const data of early) self.dispatchEvent(new MessageEvent("message", { data }));
} else if (thread === "confined") {
  const { runConfined } = await import("./launch/confined.ts");
  runConfined(import.meta.url);
} else {
  const { launch } = await import("./launch/launcher.ts");
  await launch(import.meta.url, Deno.args);
}
