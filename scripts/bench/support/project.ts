import { tempDir, writeFiles } from "../../../tests/support/files.ts";

export const FILES_PER_FOLDER = 20;
export const STEPS = 50;

export function pathOf(file: number): string {
  return `p${Math.floor(file / FILES_PER_FOLDER)}/m${file}.js`;
}

export function stepOf(file: number, step: number): string {
  return `  value = value * ${step + 2} + offsets[${file}];`;
}

/** About 2 KB in five functions. Each file imports the first of its folder, and one in twenty has a lead. */
export function moduleOf(file: number): string {
  const first = file - file % FILES_PER_FOLDER;
  const functions = Array.from({ length: STEPS / 10 }, (_, part) => {
    const steps = Array.from({ length: 10 }, (_, step) => stepOf(file, part * 10 + step));
    const result = file === first ? "value" : `part${first}_${part}(value)`;
    return `export function part${file}_${part}(value, offsets) {\n${steps.join("\n")}\n  return ${result};\n}\n`;
  });
  const names = functions.map((_, part) => `part${first}_${part}`).join(", ");
  const head = file === first
    ? "export const rule = (text) => eval(text);"
    : `import { ${names} } from "./m${first}.js";`;
  return `${head}\n\n${functions.join("\n")}`;
}

export function filesOf(count: number): Record<string, string> {
  return Object.fromEntries(Array.from({ length: count }, (_, file) => [pathOf(file), moduleOf(file)]));
}

/** A project whose files are old enough for their times to be trusted, as those of a real one are. */
export async function settledProject(count: number): Promise<string> {
  const dir = tempDir();
  writeFiles(dir, filesOf(count));
  await new Promise((wake) => setTimeout(wake, 2_100));
  return dir;
}
