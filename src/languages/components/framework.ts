import type { Attribute, Expression, Piece } from "./markup.ts";

/** Something in the markup that runs. */
export interface Code extends Piece {
  inner?: Expression["inner"];
  /** It is a list of statements, and not one expression. */
  isStatements?: boolean;
  /** Its value is written to the page without escaping. */
  isRawHtml?: boolean;
}

/** What a framework makes of tags, attributes and expressions. */
export interface Framework {
  /** The name by which a script knows the tag. Undefined for an element of HTML. */
  componentOf(tag: string): string | undefined;
  /** The property of a component that an attribute sets. */
  propertyOf(attribute: Attribute): string | undefined;
  codeOfAttribute(attribute: Attribute): Code[];
  codeOfExpression(expression: Expression): Code[];
}

export const IDENTIFIER = /^[A-Za-z_$][\w$]*$/;

/** The part of a piece from `from` to `to`, which are offsets into its own text. */
export function partOf({ text, start }: Piece, from: number, to?: number): Piece {
  return { text: text.slice(from, to), start: start + from };
}

export function withoutSpread(expression: Expression): Code {
  return { ...expression, ...partOf(expression, /^\s*\.\.\./.exec(expression.text)?.[0].length ?? 0) };
}
