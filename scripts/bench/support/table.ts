export function printHeadings(...headings: string[]): void {
  printRow(...headings);
  printRow(...headings.map(() => "---"));
}

export function printRow(...cells: (string | number)[]): void {
  const shown = cells.map((cell) => typeof cell === "number" ? Math.round(cell).toLocaleString("en") : cell);
  console.log(`| ${shown.join(" | ")} |`);
}
