// What a name says by its spelling alone.

/** Members of the built-in types and of every other API. By itself, such a name says nothing about whose it is. */
const COMMON_MEMBERS = new Set(
  `add all append apply at bind call catch charAt clear clone close concat contains copy count create data default delete
  endsWith entries equals error every exec extend filter find findIndex first flatMap forEach format from get getMessage
  getName getTime getValue has hashCode id includes index indexOf info init insert into isEmpty items iter join json key
  keys last len length list log map match message name new next of open parse path pop push put read reduce remove
  replace resolve run send set setValue size slice some sort split start startsWith stop string strip test text then
  toLowerCase toString toUpperCase trim type unwrap update value values warn write
  addAll asRef asStr compareTo containsKey getClass getOrDefault hasNext intoIter isNone isSome lastIndexOf putAll
  removeAll replaceAll replaceFirst toArray toFixed toISOString toList toOwned unwrapOr`.toLowerCase().split(/\s+/),
);

const MIN_ABBREVIATION_CHARS = 2;

export function isCommonMember(name: string): boolean {
  return COMMON_MEMBERS.has(name.replaceAll("_", "").toLowerCase());
}

/** In lower case: `getHTTPClient` and `get_http_client` both give get, http and client. */
function wordsOfName(name: string): string[] {
  return name.match(/\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}]+/gu)?.map((word) => word.toLowerCase()) ?? [];
}

/** A name of several words is seldom given to two things by chance. */
export function isDistinctive(name: string): boolean {
  return wordsOfName(name).length > 1 && !isCommonMember(name);
}

/** Whether a value is named after a type: `repo`, `userRepository` and `getUserRepository` after `UserRepository`. */
export function isNamedAfter(value: string, type: string): boolean {
  const valueWords = wordsOfName(value).map((word) => word.replace(/(?<=...)s$/, "")).reverse();
  const typeWords = wordsOfName(type).reverse();
  const compared = Math.min(valueWords.length, typeWords.length);
  return compared > 0 &&
    valueWords.slice(0, compared).every((word, index) =>
      word.length >= MIN_ABBREVIATION_CHARS && typeWords[index].startsWith(word)
    );
}
