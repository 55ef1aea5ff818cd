// The entry of a parser thread. It loads nothing until it is handed a port, since many runs parse nothing.

self.addEventListener("message", async (event) => {
  const { runParserWorker } = await import("../code/parse/parser_worker.ts");
  runParserWorker((event as MessageEvent).data.port);
});
(self as unknown as Worker).postMessage("ready");
