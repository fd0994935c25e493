import { type AnyNode, type Node, Parser } from "acorn";
import { messageOf } from "../../../contract/words.ts";

type Visit = (node: AnyNode) => void;

/** The part of acorn's plugin interface that is used here; it ships no types for that. */
type Extensible = new (...args: never[]) => { finishNode(node: Node, type: string): AnyNode };

const LENIENT = {
  ecmaVersion: "latest",
  allowReturnOutsideFunction: true,
  allowAwaitOutsideFunction: true,
  allowImportExportEverywhere: true,
  checkPrivateFields: false,
} as const;

/**
 * Shows each node to `visit`, children first, and gives the reason if the text is no JavaScript. A node may be shown
 * twice. A block is emptied once it has been seen: the whole tree of a 9 MB bundle would take hundreds of megabytes.
 */
export function parseJavaScript(text: string, visit: Visit): string | undefined {
  const Streaming = Parser.extend((Base) =>
    class extends (Base as unknown as Extensible) {
      override finishNode(unfinished: Node, type: string): AnyNode {
        const node = super.finishNode(unfinished, type);
        visit(node);
        // Acorn looks back at a function's first statements for "use strict", and copes with none.
        if (node.type === "BlockStatement") node.body = [];
        return node;
      }
    } as unknown as typeof Parser
  );
  let problem: string | undefined;
  for (const sourceType of ["script", "module"] as const) {
    try {
      Streaming.parse(text, { ...LENIENT, sourceType });
      return undefined;
    } catch (error) {
      problem = messageOf(error);
    }
  }
  return problem;
}
