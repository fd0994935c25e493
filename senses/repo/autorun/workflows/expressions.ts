import { anyOf, wholly } from "../../../shared/red_flags/patterns.ts";

/** The values of an event that whoever raises it can write freely. */
const EVENT_TEXT = anyOf(
  /(?:issue|pull_request|discussion)(?:\.(?:title|body))?|(?:comment|review|review_comment)(?:\.body)?/,
  /pull_request\.head\.(?:ref|label|repo\.(?:default_branch|description|homepage))|pages\.[^.]+\.page_name/,
  /(?:commits\.[^.]+|(?:workflow_run\.)?head_commit)\.(?:message|(?:author|committer)\.(?:name|email))/,
  /workflow_run\.(?:head_branch|display_title|pull_requests\.[^.]+\.head\.ref)/,
);
const OUTSIDER_TEXT = wholly(
  /github\.(?:head_ref|event)/,
  new RegExp(String.raw`github\.event\.(?:${EVENT_TEXT.source})`),
);

const TOKEN = /'(?:[^']|'')*'|[\w*-]+(?:\.[\w*-]+|\[(?:'[^']*'|\d+)\])*|&&|\|\||[=!<>]=|\S/g;
const TESTS = /^(?:contains|startswith|endswith|hashfiles|success|failure|always|cancelled)$/;
const MAX_DEPTH = 50;

/** The `${{ … }}` expressions in a text, without their braces. */
export function expressionsIn(text: string): string[] {
  return text.split("${{").slice(1).map((rest) => rest.split("}}", 1)[0].trim());
}

/** The contexts whose own text an expression can yield. One that is only compared or tested yields none of it. */
export function yieldedBy(expression: string): string[] {
  const tokens = expression.toLowerCase().match(TOKEN) ?? [];
  let at = 0;
  const alternatives = (depth: number): string[] => {
    if (depth > MAX_DEPTH) throw new RangeError(`an expression nests deeper than the limit of ${MAX_DEPTH} levels`);
    const yielded: string[][] = [];
    let [operand, isTested]: [string[], boolean] = [[], false];
    while (at < tokens.length) {
      const token = tokens[at++];
      if (token === ")") break;
      if (token === "||" || token === "," || token === "&&") {
        // The left side of `&&` is the result only when it is empty.
        if (token !== "&&" && !isTested) yielded.push(operand);
        [operand, isTested] = [[], false];
      } else if (token === "(") operand = alternatives(depth + 1);
      else if (/^[=!<>]/.test(token) || TESTS.test(token)) isTested = true;
      else if (/^[a-z]/.test(token)) operand = [token.replace(/\['?([^\]']*)'?\]/g, ".$1")];
    }
    return [...yielded.flat(), ...isTested ? [] : operand];
  };
  return alternatives(0);
}

export function isOutsiderText(context: string): boolean {
  return OUTSIDER_TEXT.test(context);
}
