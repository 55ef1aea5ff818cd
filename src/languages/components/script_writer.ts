// A component is parsed as one TypeScript file. Its scripts stay as they are, each expression of its markup becomes
// a statement, and `<Card title={a}>` becomes `Card({ title: (a) })`, all on the lines where they were.
import { type Code, type Framework, IDENTIFIER } from "./framework.ts";
import type { Attribute, MarkupNode, Piece, Tag } from "./markup.ts";
import { keepLineBreaks } from "../../base/text.ts";

const SCRIPT_TYPE = /^module$|script/;

/** `frontMatter` is a script that stands before all markup. */
export function scriptOf(text: string, nodes: MarkupNode[], framework: Framework, frontMatter?: Piece): string {
  const writer = new ScriptWriter(text, framework);
  if (frontMatter) writer.script(frontMatter);
  writer.nodes(nodes, ";");
  return writer.finish();
}

class ScriptWriter {
  readonly #written: string[] = [];
  /** The line breaks of the text up to here have been written. */
  #reached = 0;

  constructor(private readonly text: string, private readonly framework: Framework) {}

  finish(): string {
    this.#moveTo(this.text.length);
    return this.#written.join("");
  }

  script(script: Piece): void {
    this.#copy(script);
    this.#written.push(";");
  }

  /** `separator` is a comma where the markup stands inside an expression. */
  nodes(nodes: MarkupNode[], separator: ";" | ","): void {
    for (const node of nodes) {
      if (node.kind === "expression") this.#list(this.framework.codeOfExpression(node), separator);
      else this.#tag(node, separator);
    }
  }

  #tag(tag: Tag, separator: ";" | ","): void {
    const component = this.framework.componentOf(tag.name.text);
    if (component) {
      this.#moveTo(tag.name.start);
      this.#written.push(`${component}({`);
      for (const attribute of tag.attributes) this.#property(attribute);
      this.#written.push(`})${separator}`);
      return;
    }
    const source = /^(?:script|style)$/.test(tag.name.text) ? valueOf(tag, "src") : undefined;
    if (source?.text.startsWith(".")) {
      this.#list([{ ...source, text: `import(${JSON.stringify(source.text)})` }], separator);
    }
    for (const attribute of tag.attributes) this.#list(this.framework.codeOfAttribute(attribute), separator);
    const isScript = SCRIPT_TYPE.test(valueOf(tag, "type")?.text ?? "module");
    if (tag.script && isScript && separator === ";") this.script(tag.script);
  }

  #property(attribute: Attribute): void {
    const key = this.framework.propertyOf(attribute);
    this.#moveTo(attribute.name.start);
    this.#written.push(key && IDENTIFIER.test(key) ? `${key}: [` : "...[");
    this.#list(this.framework.codeOfAttribute(attribute), ",");
    this.#written.push("],");
  }

  #list(codes: Code[], separator: string): void {
    for (const code of codes) {
      if (code.text.replace(/\/\*[^]*?(?:\*\/|$)|\/\/.*/g, "").trim() === "") continue;
      const [before, after] = bracketsOf(code);
      this.#moveTo(code.start);
      this.#written.push(before);
      this.#code(code);
      this.#written.push(after, separator);
    }
  }

  #code({ text, start, inner = [] }: Code): void {
    let copied = start;
    for (const markup of inner) {
      const before = text.slice(copied - start, markup.start - start);
      this.#copy({ text: before, start: copied });
      const isSibling = copied > start && before.trim() === "";
      this.#written.push(isSibling ? "+[" : "[");
      this.nodes(markup.nodes, ",");
      this.#written.push("]");
      copied = markup.end;
    }
    this.#copy({ text: text.slice(copied - start), start: copied });
  }

  /** A piece may be spelled differently from the text, but has the same line breaks. */
  #copy({ text, start }: Piece): void {
    this.#moveTo(start);
    this.#written.push(text);
    for (let breaks = text.split("\n").length - 1; breaks > 0; breaks--) {
      this.#reached = this.text.indexOf("\n", this.#reached) + 1;
    }
  }

  #moveTo(offset: number): void {
    if (offset <= this.#reached) return;
    this.#written.push(keepLineBreaks(this.text.slice(this.#reached, offset)));
    this.#reached = offset;
  }
}

function bracketsOf({ isStatements, isRawHtml }: Code): [string, string] {
  // React's spelling, for which the leads have a rule.
  if (isRawHtml) return ["({ __html: (", ") })"];
  return isStatements ? ["(() => {", "})"] : ["(", ")"];
}

function valueOf({ attributes }: Tag, name: string): Piece | undefined {
  return attributes.find((attribute) => attribute.name.text === name)?.value;
}
