import { boundedPath, MAX_PATH_CHARS, OWN_FILE, OWN_FOLDER, UNKNOWN } from "../shared/script_paths.ts";
import type { Syntax, SyntaxNode } from "../shared/syntax/node.ts";

const UNCHANGED = ["to_s", "sort", "freeze", "realpath", "cleanpath"];
/** Bounds how deep a chain of variables is followed. */
const MAX_VARIABLES = 30;

/** Works out the usual ways to spell a path with `File`, `Dir` and `Pathname`, and through variables. */
export class RubyPathReader {
  #assigned?: Map<string, SyntaxNode>;
  readonly #values = new Map<string, string>([["__FILE__", OWN_FILE], ["__dir__", OWN_FOLDER]]);

  constructor(private readonly syntax: Syntax) {}

  besideFile(path: string): string {
    return path.startsWith(OWN_FILE) ? path : `${OWN_FOLDER}/${path}`;
  }

  pathOf(node: SyntaxNode): string {
    return node.endIndex - node.startIndex > MAX_PATH_CHARS ? UNKNOWN : boundedPath(this.#evaluate(node));
  }

  #evaluate(node: SyntaxNode): string {
    const parts = () => node.namedChildren.map((child) => this.pathOf(child));
    switch (node.type) {
      case "string_content":
        return node.text;
      case "string":
      case "interpolation":
      case "parenthesized_statements":
        return parts().join("");
      case "binary":
        return node.childForFieldName("operator")?.type === "+" ? parts().join("") : UNKNOWN;
      case "identifier":
      case "constant":
        return this.#valueOf(node.text);
      case "element_reference":
        return node.text.startsWith("Dir[") ? parts()[1] ?? UNKNOWN : UNKNOWN;
      case "call":
        return this.#resultOf(node);
      default:
        return UNKNOWN;
    }
  }

  #resultOf(call: SyntaxNode): string {
    const receiver = call.childForFieldName("receiver");
    const method = call.childForFieldName("method")?.text ?? "";
    const isStatic = !receiver || /^(?:::)?(?:File|Dir|Pathname)$/.test(receiver.text);
    const operands = [...isStatic ? [] : [receiver], ...call.childForFieldName("arguments")?.namedChildren ?? []];
    const [first = UNKNOWN, ...rest] = operands.map((operand) => this.pathOf(operand));
    if (method === "join") return [first, ...rest].join("/");
    if (method === "dirname" || method === "parent") return `${first}/..`;
    if (method === "expand_path" || method === "absolute_path") return [...rest, first].join("/");
    const isSame = UNCHANGED.includes(method) || (isStatic && ["new", "glob", "Pathname"].includes(method));
    return isSame ? first : UNKNOWN;
  }

  #valueOf(name: string): string {
    if (!this.#values.has(name)) {
      // Marked first, so that a cycle ends.
      this.#values.set(name, UNKNOWN);
      const value = this.#values.size < MAX_VARIABLES ? this.#assignments().get(name) : undefined;
      if (value) this.#values.set(name, this.pathOf(value));
    }
    return this.#values.get(name)!;
  }

  #assignments(): Map<string, SyntaxNode> {
    return this.#assigned ??= new Map(
      this.syntax.root.descendantsOfType("assignment").flatMap((node) => {
        const [name, value] = [node.childForFieldName("left"), node.childForFieldName("right")];
        return name && value ? [[name.text, value] as const] : [];
      }),
    );
  }
}
