import { type AnyNode, type Node, type Options, Parser } from "acorn";
import { messageOf } from "../../../contract/words.ts";

type Visit = (node: AnyNode) => void;

/** The part of acorn's plugin interface that is used here; it ships no types for that. */
type Extensible = new (options: Options, text: string) => {
  parse(): Node;
  finishNode(node: Node, type: string): AnyNode;
};

const LENIENT = {
  ecmaVersion: "latest",
  allowReturnOutsideFunction: true,
  allowAwaitOutsideFunction: true,
  allowImportExportEverywhere: true,
  checkPrivateFields: false,
} as const;

/** Empties each block once it has been seen: the whole tree of a 9 MB bundle would take hundreds of megabytes. */
class StreamingParser extends (Parser as unknown as Extensible) {
  readonly #visit: Visit;

  constructor(options: Options, text: string, visit: Visit) {
    super(options, text);
    this.#visit = visit;
  }

  override finishNode(unfinished: Node, type: string): AnyNode {
    const node = super.finishNode(unfinished, type);
    this.#visit(node);
    // Acorn looks back at a function's first statements for "use strict", and copes with none.
    if (node.type === "BlockStatement") node.body = [];
    return node;
  }
}

/** Shows each node to `visit`, children first and perhaps twice, and gives the reason if the text is no JavaScript. */
export function parseJavaScript(text: string, visit: Visit): string | undefined {
  let problem: string | undefined;
  for (const sourceType of ["script", "module"] as const) {
    try {
      new StreamingParser({ ...LENIENT, sourceType }, text, visit).parse();
      return undefined;
    } catch (error) {
      problem = messageOf(error);
    }
  }
  return problem;
}
