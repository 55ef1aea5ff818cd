/** The bytes of an open file from `start` up to `end`. Shorter than asked for where the file ends first. */
export function readRange(file: Deno.FsFile, start: number, end: number): Uint8Array {
  const bytes = new Uint8Array(Math.max(0, end - start));
  file.seekSync(start, Deno.SeekMode.Start);
  let filled = 0;
  for (let count; filled < bytes.length && (count = file.readSync(bytes.subarray(filled)));) filled += count;
  return bytes.subarray(0, filled);
}
