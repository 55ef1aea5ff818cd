export const BYTES_PER_TOKEN = 4;

const encoder = new TextEncoder();

export function byteLength(text: string): number {
  // Most text is ASCII, and testing for that is far cheaper than encoding it.
  return /[\u0080-\uffff]/.test(text) ? encoder.encode(text).length : text.length;
}

/** The server knows no tokenizer, so every token count is this estimate. */
export function estimateTokens(bytes: number): number {
  return Math.ceil(bytes / BYTES_PER_TOKEN);
}
