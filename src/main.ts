// The entry of every thread. Each loads only the code of its own job, because start-up time is spent three times over.

const thread = "postMessage" in self ? self.name : "launcher";

if (thread === "parser") {
  self.addEventListener("message", async (event) => {
    const { runParserWorker } = await import("./code/parse/parser_worker.ts");
    runParserWorker((event as MessageEvent).data.port);
  });
  (self as unknown as Worker).postMessage("ready");
} else if (thread === "confined") {
  const { runConfined } = await import("./launch/confined.ts");
  runConfined(import.meta.url);
} else {
  const { launch } = await import("./launch/launcher.ts");
  await launch(import.meta.url, Deno.args);
}
