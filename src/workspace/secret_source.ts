// A secret file that is part of the project is served without its values, so that a reviewer can report it.
import { decode } from "../base/encoding.ts";
import { hashOf } from "../base/hash.ts";
import { visibleLines } from "../base/text.ts";
import { secretsOfSecretFile, valuesInSecretFile } from "../secrets/secret_file.ts";
import { MASK, withMasks } from "../secrets/values.ts";
import { isKeyFile } from "./file_names.ts";
import { type Source, withLineFeeds } from "./source.ts";

const SECRET_FILE = {
  isSecretFile: true,
  notice: "This file is named as one that holds secrets, so every value in it is masked.",
} as const;

/** Its `text` has a digest for each value, so that no parser meets one, and a changed value is still a change. */
export function secretSource(path: string, bytes: Uint8Array, encoding?: string): Source {
  const decoded = decode(bytes, encoding);
  const text = withLineFeeds(decoded.text);
  const isText = decoded.isValid && !text.includes("\0");
  if (isKeyFile(path) || text.includes("\0")) {
    const what = isText ? kindOfKey(text) : "binary key or key store";
    const standIn = `${what}: ${hashOf(isText ? text : bytes)}\n`;
    return { hash: hashOf(standIn), text: standIn, lines: [`${what}: ${MASK}`], secrets: [], ...SECRET_FILE };
  }
  const values = valuesInSecretFile(text);
  const standIn = withMasks(text, values, hashOf);
  return {
    hash: hashOf(isText ? standIn : bytes),
    text: standIn,
    lines: visibleLines(withMasks(text, values)),
    secrets: secretsOfSecretFile(text),
    ...SECRET_FILE,
  };
}

function kindOfKey(text: string): string {
  if (/PRIVATE KEY|PuTTY-User-Key/.test(text)) return "private key";
  return /-----BEGIN (?:CERTIFICATE|[A-Z ]*PUBLIC KEY)/.test(text) ? "certificate or public key" : "key file";
}
