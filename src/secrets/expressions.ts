// Which string literals code gives to a name. Languages differ little in that, so one reading serves them all.
import { matchAt } from "../base/sticky.ts";
import { type Span, wordsOf } from "./values.ts";

/** What may stand between a name and its `=`. */
export const TYPE = /\??: ?[&\w][\w<>[\]'?| .]{0,30}? |(?: As)? [sS]tring | \{ get;[\w; ]{0,20}\} /.source;
const TARGET = String.raw`["']?\]?|\[\d*\](?: \w+)?|\(\)|\.value|\.[tT]ext|${TYPE}`;
/** An assignment, a field, or the body of a function that takes nothing. */
const ASSIGNS = new RegExp(
  String
    .raw`(?:${TARGET}) *(?:[:?|]{0,2}=>?|by )(?!=)|["']?:(?![:\r\n])|" to |\(\)(?:(?: ->|:) [&\w' ]+)?(?= \{)|(?=\{)`,
  "y",
);
/** The name's operand ends, and a fallback, a method or the next argument follows. */
const GOES_ON = /["'\]]{0,3}(?:\/i|\(\))?\)*(?:(,)|(?=\s*(?:\.\w+\(|\|\||\?[?:]|\{ ["'])))/y;
const OPEN_CALL = /(?<=([\w.]{1,60})\((?:[^()[{]|\[\]|\([^()]{0,80}\)){1,160})/y;
/** A string, a call, a sign, or an operand. */
const TOKEN =
  /\s*(?:(?:[bruLN@]{1,2}#?|f(?!.*\{))?("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')|((?:\[\])?(?:\w{0,20}ncoder\(\))?[\w$.:]{0,80}\w)(?:<\w+>|!)?\(|([=!]==?|=>|\?[?:]|\|\w*\||->|::|\?\.|[^\w\s"'`.$]|(?:await|new|async|as|if|else|or|return)\b)|[\w$.]+)/y;
/** A fallback, a branch or a block. */
const LEADS_TO_VALUE = /^(?:\|\w*\||\?[?:]?|[:{]|or|else)$/;
/** In `"password = '" + p + "'"`, what looks like a literal is the code between two. */
const STARTS_VALUE = /^.(?:\.\w|[^\s"'\\+.,;:)\]}|])/;
/** The literal is no part of a longer text, and beside it is at most a cost or an encoding. */
const ENDS_VALUE =
  /#|\s*(?:[)\]};]|$|\|\||\.(?:to|as|into|encode|getBytes))|\r?\n| +(?::|if|as|or|\/\/|#) |,\s*(?:[)\]}\d]|salt|rounds|cost|\w+=|["'](?:utf|ascii|base64|hex))/y;
const NAMES_A_SETTING = /^["'](?:[A-Z\d_]+|.*(?:pass(?:word|wd)?|pwd?|secret))["']$/;

// Calls are told by the words of their names.
/** It gives its argument back in another form, unless it looks one up by name. */
const CONVERTS =
  /^(?!.*\b(?:get(?! bytes)|read|load|fetch|find|lookup|ask|prompt|env|file|name|path|id|arn)\b).*\b(?:byte|bytes|str|string|strdup|from|some|ptr|cow|ref|state|secret|sensitive|encode|decode|quote|hash|b?crypt|sha|md|(?:^|make )password$|^field$)\b/;
/** Its argument stands in for, or goes into, what it is called on. */
const SUPPLIES = /\b(?:or|else|default|coalesce|fill|type|type text|send keys|val|return|equals|ignore case)$/;
/** Its two arguments stand for the same thing. */
const PAIRS = /(?:cmp|cpy|compare|equals?|\btype|\bfill)$/;
/** It takes the name of a setting, and then its value or its default. */
const SETS =
  /(?:\b(?:[gs]et|put|add|fetch|append|define|flag)(?: \w+){0,2}|env|default|opt(?:ion)?|param)(?<!error| of)$/;
const REACH = 400;
const MAX_DEPTH = 6;

export function literalsGivenTo(name: string, text: string, nameEnd: number): Span[] {
  const code = text.slice(0, nameEnd + REACH);
  if (matchAt(ASSIGNS, code, nameEnd)) return valuesAt(code, ASSIGNS.lastIndex, true);
  const goesOn = matchAt(GOES_ON, code, nameEnd);
  if (!goesOn?.[1]) return goesOn ? valuesAt(code, GOES_ON.lastIndex, false) : [];
  const callee = wordsOf(matchAt(OPEN_CALL, code, GOES_ON.lastIndex)?.[1] ?? "").join(" ");
  const isLabel = /^["'],/.test(goesOn[0]) || /(?:^|\.)[A-Z\d_]+$/.test(name);
  return PAIRS.test(callee) || (isLabel && SETS.test(callee)) ? valuesAt(code, GOES_ON.lastIndex, true) : [];
}

/** The literals that an expression may evaluate to. `isValue` says whether one that came next would be among them. */
function valuesAt(code: string, at: number, isValue: boolean): Span[] {
  const values: Span[] = [];
  /** The calls and brackets that are open. Undefined for one whose arguments are no values of the whole. */
  const open: (string | undefined)[] = [];
  let [previous, followsOperand, isChoice] = ["", false, false];
  for (let match; open.length < MAX_DEPTH && (match = matchAt(TOKEN, code, at)); previous = match[0].trim()) {
    const [token, string = "", callee, sign = ""] = match;
    at += token.length;
    isChoice ||= sign === "?";
    const startsStatement = followsOperand && (sign ? /\n\s*\w/ : /^\s*[^\s.]/).test(token);
    const isField = sign === "=" || (sign === ":" && !isChoice);
    if (open.length === 0 && (startsStatement || isField || /^[,;)\]}]$/.test(sign))) break;
    if (isValue && STARTS_VALUE.test(string) && (matchAt(ENDS_VALUE, code, at) || (!open.length && code[at] === ","))) {
      values.push({ start: at + 1 - string.length, end: at - 1 });
    }
    // A field or a named argument makes the brackets a thing of their own, whose only value is a default.
    if (isField) open[open.length - 1] = undefined;
    const words = callee ? wordsOf(callee).join(" ") : "";
    if (callee) isValue = SUPPLIES.test(words) || (isValue && CONVERTS.test(words));
    else if (sign === ",") isValue = NAMES_A_SETTING.test(previous) || SUPPLIES.test(open.at(-1) ?? "");
    else if (isField) isValue = /^(?:default|fallback)/i.test(previous);
    else if (LEADS_TO_VALUE.test(sign) || (sign === "=>" && previous === ")")) isValue = !open.includes(undefined);
    else isValue &&= /^(?:[([]|await|new|return)$/.test(sign);
    const closes = /^[)\]}]$/.test(sign);
    if (closes) open.pop();
    if (callee || /^[([{]$/.test(sign)) open.push(isValue ? words : undefined);
    followsOperand = closes || (!callee && !sign);
  }
  return values;
}
