import { tempDir } from "./files.ts";

/** A module of about 1 KB with no lead in it. */
export function plainModule(n) {
  const step = (name) =>
    `export function ${name}(value) {\n${`  value = value * 31 + ${n};\n`.repeat(16)}  return value;\n}\n`;
  return `${step(`first${n}`)}\n${step(`second${n}`)}`;
}

/** `count` such modules, ten to a folder. */
export function plainProject(count) {
  return Object.fromEntries(
    Array.from({ length: count }, (_, n) => [`lib/p${Math.floor(n / 10)}/m${n}.js`, plainModule(n)]),
  );
}

/** A folder that takes many seconds to parse, so that a test can act in the middle of the work. */
export function slowProject() {
  const text = "export function f(a: number) { return [a, { b: a * 2 }]; }\n".repeat(2_000);
  return tempDir(
    Object.fromEntries(Array.from({ length: 200 }, (_, n) => [`f${n}.ts`, `import "./f0.ts"; // ${n}\n${text}`])),
  );
}
