// The entry of the first thread. Each thread has its own, because Deno reads all that an entry can ever import.
import { launch } from "./launch/launcher.ts";

const extension = import.meta.url.slice(import.meta.url.lastIndexOf("."));

await launch({
  main: import.meta.url,
  confined: new URL(`launch/confined_thread${extension}`, import.meta.url).href,
  parser: new URL(`launch/parser_thread${extension}`, import.meta.url).href,
}, Deno.args);
