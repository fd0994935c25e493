import type { Grant } from "../../contract/grant.ts";
import { loadNpmPackage } from "./load_npm.ts";
import { LOAD_PYTHON } from "./load_python.ts";

/** How long a package may go on working after its entry point has ended, and still be watched. */
export const SETTLE_MS = 1000;

/** An audited variable whose name starts with this stands for a program that the package tried to start. */
export const PROGRAM_REPORT = "voyager-program:";

/**
 * The twin sense. It shares its process with the package, so it is given no Deno cache and none of our other code:
 * each loader is one file of source text. It reads a token on stdin and, once the package has loaded, writes that
 * token to the audit on descriptor 3.
 */
export const twinSense = {
  grant: (folder: string): Grant => ({ read: [folder], write: [], net: [] }),
  npmLoader: `await (${loadNpmPackage})("${PROGRAM_REPORT}", ${SETTLE_MS}, import.meta);\n`,
  pythonLoader: LOAD_PYTHON,
};
