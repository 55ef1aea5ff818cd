// A model on loopback that speaks the streaming APIs of Anthropic, OpenAI and Google, and does what a script says.

/**
 * `script({ system, said, results, tools })` gives `{ tool, input }` or `{ text }`. `said` is the user's text, `results`
 * are those of this conversation's tool calls, and `tools` are the names on offer. A tool is named by its ending.
 */
export function startModel(script) {
  const turns = [];
  const failures = [];
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    const api = request.method === "POST" && APIS.find(({ path }) => path.test(new URL(request.url).pathname));
    // The clients also have this server as their proxy, so a request for any other host ends here.
    if (!api) return new Response("{}", { status: 404 });
    const turn = api.read(await request.json());
    turns.push(turn);
    let action = { text: "Done." };
    try {
      // A request with no tools is the client's own, such as for a title.
      if (turn.tools.length > 0) action = script(turn);
    } catch (error) {
      failures.push(error);
    }
    const name = action.tool && (turn.tools.find((tool) => tool.endsWith(action.tool)) ?? action.tool);
    const events = api.write({ ...action, name, id: `call_${turns.length}` });
    const body = events.map((event) =>
      `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`
    );
    return new Response(body.join(""), { headers: { "content-type": "text/event-stream" } });
  });
  return { url: `http://127.0.0.1:${server.addr.port}`, turns, failures, close: () => server.shutdown() };
}

const blocksOf = (content = []) => typeof content === "string" ? [{ type: "text", text: content }] : content;
const textOf = (content) => blocksOf(content).flatMap(({ text }) => text ?? []).join("\n");

const ANTHROPIC = {
  path: /^\/v1\/messages$/,
  read({ system, messages, tools = [] }) {
    const blocks = messages.filter(({ role }) => role !== "assistant").flatMap(({ content }) => blocksOf(content));
    const results = blocks.filter(({ type }) => type === "tool_result").map(({ content }) => textOf(content));
    return { system: textOf(system), said: textOf(blocks), results, tools: tools.map(({ name }) => name) };
  },
  write({ name, input, text, id }) {
    const usage = { input_tokens: 1, output_tokens: 1 };
    const [block, delta] = name
      ? [{ type: "tool_use", id, name, input: {} }, { type: "input_json_delta", partial_json: JSON.stringify(input) }]
      : [{ type: "text", text: "" }, { type: "text_delta", text }];
    return [
      {
        type: "message_start",
        message: { id, type: "message", role: "assistant", model: "scripted", content: [], usage },
      },
      { type: "content_block_start", index: 0, content_block: block },
      { type: "content_block_delta", index: 0, delta },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason: name ? "tool_use" : "end_turn" }, usage },
      { type: "message_stop" },
    ];
  },
};

const OPENAI = {
  path: /^\/v1\/responses$/,
  read: ({ instructions, input, tools = [] }) => ({
    system: instructions,
    said: input.filter(({ role }) => role && role !== "assistant").map(({ content }) => textOf(content)).join("\n"),
    results: input.filter(({ type }) => type === "function_call_output").map(({ output }) => textOf(output)),
    tools: tools.flatMap((tool) => tool.tools?.map(({ name }) => `${tool.name} ${name}`) ?? tool.name ?? []),
  }),
  write({ name, input, text, id }) {
    const [tool, namespace] = name?.split(" ").reverse() ?? [];
    const item = name
      ? { type: "function_call", call_id: id, name: tool, namespace, arguments: JSON.stringify(input) }
      : { type: "message", id, role: "assistant", content: [{ type: "output_text", text }] };
    return [
      { type: "response.created", response: { id } },
      { type: "response.output_item.done", item },
      { type: "response.completed", response: { id } },
    ];
  },
};

const GOOGLE = {
  path: /:streamGenerateContent$/,
  read({ systemInstruction, contents, tools = [] }) {
    const parts = contents.filter(({ role }) => role === "user").flatMap(({ parts }) => parts);
    return {
      system: textOf(systemInstruction?.parts),
      said: textOf(parts),
      results: parts.flatMap(({ functionResponse: { response } = {} }) => response?.output ?? response?.error ?? []),
      tools: tools.flatMap(({ functionDeclarations = [] }) => functionDeclarations.map(({ name }) => name)),
    };
  },
  write({ name, input, text }) {
    const part = name ? { functionCall: { name, args: input } } : { text };
    return [{ candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }] }];
  },
};

const APIS = [ANTHROPIC, OPENAI, GOOGLE];
