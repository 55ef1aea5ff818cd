const CODES = { red: 31, green: 32, yellow: 33 };

export type Colour = keyof typeof CODES;

/** `host.colour` says whether the output is a terminal that wants it. */
export function paint(host: { colour: boolean }, colour: Colour, text: string): string {
  return host.colour ? `\x1b[${CODES[colour]}m${text}\x1b[0m` : text;
}
