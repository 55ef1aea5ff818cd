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
