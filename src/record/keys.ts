// Ed25519 keys, each as one line of text. WebCrypto is the only API for them that every supported runtime has.
import { Buffer } from "node:buffer";
import { hashOf } from "../base/hash.ts";

export interface KeyPair {
  publicKey: string;
  /** It ends with the public key's digits, since not every runtime can derive those. */
  privateKey: string;
}

const PUBLIC_PREFIX = "elenchus-key-";
/** `secrets` knows a private key by this. */
const PRIVATE_PREFIX = "ELENCHUS-PRIVATE-KEY-";
const PRIVATE_KEY = new RegExp(`${PRIVATE_PREFIX}([0-9a-f]{64})([0-9a-f]{64})(?![0-9a-f])`);
/** What PKCS #8 puts before the seed. */
const SEED_HEADER = "302e020100300506032b657004220420";
/** Signed with every text, so that no signature made for another purpose can pass for one of these. */
const PURPOSE = "Elenchus shared record\n";

export async function newKeyPair(): Promise<KeyPair> {
  const pair = await crypto.subtle.generateKey("Ed25519", true, ["sign", "verify"]) as CryptoKeyPair;
  const seed = toHex(await crypto.subtle.exportKey("pkcs8", pair.privateKey)).slice(SEED_HEADER.length);
  const point = toHex(await crypto.subtle.exportKey("raw", pair.publicKey));
  return { publicKey: PUBLIC_PREFIX + point, privateKey: PRIVATE_PREFIX + seed + point };
}

/** The pair whose private key stands anywhere in `text`. */
export function keyPairIn(text: string): KeyPair | undefined {
  const [privateKey, , point] = PRIVATE_KEY.exec(text) ?? [];
  return privateKey ? { publicKey: PUBLIC_PREFIX + point, privateKey } : undefined;
}

/** The last part of the name of this key's ref. */
export function keyIdOf(publicKey: string): string {
  return hashOf(publicKey).slice(0, 20);
}

export async function signatureOf({ privateKey }: KeyPair, text: string): Promise<string> {
  const seed = PRIVATE_KEY.exec(privateKey)![1];
  const key = await crypto.subtle.importKey("pkcs8", fromHex(SEED_HEADER + seed), "Ed25519", false, ["sign"]);
  return toHex(await crypto.subtle.sign("Ed25519", key, messageOf(text)));
}

export async function isSignedBy(publicKey: string, text: string, signature: string): Promise<boolean> {
  const point = fromHex(publicKey.slice(PUBLIC_PREFIX.length));
  try {
    const key = await crypto.subtle.importKey("raw", point, "Ed25519", false, ["verify"]);
    return await crypto.subtle.verify("Ed25519", key, fromHex(signature), messageOf(text));
  } catch {
    // The digits are no key, or no signature.
    return false;
  }
}

function messageOf(text: string): Uint8Array<ArrayBuffer> {
  return new TextEncoder().encode(PURPOSE + text);
}

function toHex(bytes: ArrayBuffer): string {
  return Buffer.from(bytes).toString("hex");
}

function fromHex(digits: string): Uint8Array<ArrayBuffer> {
  return new Uint8Array(Buffer.from(digits, "hex"));
}
