const CODES = { red: 31, green: 32, yellow: 33 };

export type Colour = keyof typeof CODES;

/** `host.colour` says whether the output is a terminal that wants it. */
export function paint(host: { colour: boolean }, colour: Colour, text: string): string {
  return host.colour ? `\x1b[${CODES[colour]}m${text}\x1b[0m` : text;
}

/** The rows as lines, with each column as wide as its widest cell. `shown` may colour a cell. */
export function aligned(rows: readonly string[][], shown = (text: string, _column: number) => text): string[] {
  const widths = rows[0].map((_, column) => rows.reduce((most, row) => Math.max(most, row[column].length), 0));
  const cellOf = (text: string, column: number) => shown(text, column) + " ".repeat(widths[column] - text.length);
  return rows.map((row) => row.map(cellOf).join("  ").trimEnd());
}
