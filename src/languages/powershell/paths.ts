import { boundedPath, OWN_FILE, OWN_FOLDER, UNKNOWN } from "../shared/script_paths.ts";

/** Stands for a space inside a string, so that spaces still separate arguments. */
const SPACE = "\u0003";
const VARIABLE =
  /\$(?:\{([\w:]+)\}|((?:script:|global:|env:)?\w+))((?:\.(?:MyCommand|Path|Definition|Source|FullName)\b)*)/gi;
const INNERMOST = /[$@]?\(([^()]*)\)(?:\.(?:Path|FullName))?/i;

/** Works out the usual ways to spell a path. Variables are looked up in the order in which they were assigned. */
export class PowerShellPathReader {
  readonly #variables = new Map([
    ["psscriptroot", OWN_FOLDER],
    ["pscommandpath", OWN_FILE],
    ["myinvocation", OWN_FILE],
    ["home", "~"],
  ]);

  assign(variable: string, expression: string): void {
    const name = keyOf(/\$\{?([\w:]+)\}?\s*$/.exec(variable)?.[1] ?? "");
    if (name !== "psscriptroot") this.#variables.set(name, resultOf(this.#wordsOf(expression)));
  }

  /** The value of a whole expression, such as a command that gives a path. */
  valueOf(expression: string): string {
    return resultOf(this.#wordsOf(expression)).replaceAll(SPACE, " ");
  }

  /** The words of a command line, each worked out. */
  argumentsOf(command: string): string[] {
    return this.#wordsOf(command).map((word) => word.replaceAll(SPACE, " "));
  }

  #wordsOf(expression: string): string[] {
    let text = boundedPath(expression).replace(/`\n/g, " ").replaceAll("\\", "/")
      .replace(/"[^"$]*(?:\$(?!\()[^"$]*)*"|'[^']*'/g, (string) => string.replaceAll(" ", SPACE))
      .replace(/["']/g, "")
      .replace(VARIABLE, (_, braced, plain) => this.#variables.get(keyOf(braced ?? plain)) ?? UNKNOWN)
      .replace(/\[(?:System\.)?IO\.Path\]::Combine\(/gi, "(Join-Path ");
    while (INNERMOST.test(text)) text = text.replace(INNERMOST, (_, inner) => resultOf(wordsIn(inner)));
    return wordsIn(text);
  }
}

function keyOf(variable: string): string {
  return variable.toLowerCase().replace(/^(?:script|global):/, "");
}

function wordsIn(text: string): string[] {
  return text.replace(/\s\+\s/g, "").replaceAll("|", " | ").split(/[\s,]+/).filter(Boolean);
}

/** `Get-ChildItem` gives a glob. Of a pipeline, each command takes the one before it as its first operand. */
function resultOf(words: string[]): string {
  const pipe = words.lastIndexOf("|");
  const [command = UNKNOWN, ...rest] = words.slice(pipe + 1);
  const has = (parameter: string) => rest.some((word) => word.toLowerCase() === parameter);
  const piped = pipe < 0 ? [] : [resultOf(words.slice(0, pipe))];
  const [first = UNKNOWN, ...others] = [...piped, ...rest.filter((word) => !word.startsWith("-"))];
  switch (command.toLowerCase()) {
    case "join-path":
      return boundedPath([first, ...others].join("/"));
    case "split-path":
      return has("-leaf") ? UNKNOWN : `${first}/..`;
    case "resolve-path":
    case "convert-path":
    case "get-item":
      return first;
    case "get-childitem":
    case "gci":
      return `${first.replace(/\/\*[.\w]*$/, "")}/${has("-recurse") ? "**/" : ""}*${
        /\.psm1\b/.test(words.join()) ? ".psm1" : ""
      }`;
    default:
      return words.length === 1 ? command : UNKNOWN;
  }
}
