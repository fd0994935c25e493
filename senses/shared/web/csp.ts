import { CspParser } from "csp_evaluator/dist/parser.js";
import type { Cited } from "./head.ts";
import type { CspPolicy } from "./schema.ts";

type Directives = Record<string, string[] | undefined>;

const NONCE_OR_HASH = /^'(nonce|sha256|sha384|sha512)-[\w+/=-]+'$/i;
const ANY_ORIGIN = /^(https?:|(https?:\/\/)?\*(:(\*|\d+))?)$/i;

const forElements = (policy: Directives): string[] | undefined => policy["script-src-elem"] ?? forScripts(policy);
const forHandlers = (policy: Directives): string[] | undefined => policy["script-src-attr"] ?? forScripts(policy);
const forScripts = (policy: Directives): string[] | undefined => policy["script-src"] ?? policy["default-src"];

/** What injected markup could do, and whether one policy lets it. A directive that is left out allows everything. */
const WEAKNESSES: [name: string, isAllowed: (policy: Directives) => boolean][] = [
  [
    "inline script ('unsafe-inline')",
    (policy) => allowsInline(forElements(policy)) || allowsInline(forHandlers(policy)),
  ],
  ["eval ('unsafe-eval')", (policy) => forScripts(policy)?.includes("'unsafe-eval'") ?? true],
  ["scripts from any origin", (policy) => allowsSource(forElements(policy), ANY_ORIGIN)],
  ["scripts from data: URLs", (policy) => allowsSource(forElements(policy), /^data:$/i)],
];

/** The policies of one response. A browser enforces them all, so a thing is allowed only if each one allows it. */
export class Policies {
  readonly list: CspPolicy[];
  readonly #parsed: { source: CspPolicy["source"]; directives: Directives }[];

  /** Each header is a list of policies, divided by commas. One that only reports is not among them. */
  constructor({ headers, at }: Cited, fromMeta: readonly CspPolicy[] = []) {
    const sent = headers.items("content-security-policy").map((policy): CspPolicy => ({
      policy,
      source: "header",
      at,
    }));
    this.list = [...sent, ...fromMeta];
    this.#parsed = this.list.map(({ policy, source }) => ({
      source,
      directives: new CspParser(policy).csp.directives,
    }));
  }

  get weaknesses(): string[] {
    if (this.list.length === 0) return [];
    const policies = this.#parsed.map(({ directives }) => directives);
    if (!policies.some((policy) => forElements(policy) || forHandlers(policy))) return ["any script (no script-src)"];
    return WEAKNESSES.filter(([, isAllowed]) => policies.every(isAllowed)).map(([name]) => name);
  }

  /** Whether `frame-ancestors` keeps other sites out; `undefined` without it. It has no effect in a `<meta>`. */
  get limitsFraming(): boolean | undefined {
    const lists = this.#parsed.filter(({ source }) => source === "header")
      .map(({ directives }) => directives["frame-ancestors"]).filter((sources) => sources !== undefined);
    return lists.length === 0 ? undefined : lists.some((sources) => !sources.some((source) => ANY_ORIGIN.test(source)));
  }

  get upgradesRequests(): boolean {
    return this.#parsed.some(({ directives }) => directives["upgrade-insecure-requests"] !== undefined);
  }
}

/** A nonce, a hash or 'strict-dynamic' makes a browser ignore 'unsafe-inline'. */
function allowsInline(sources: string[] | undefined): boolean {
  if (!sources) return true;
  const isOverridden = sources.some((source) => source === "'strict-dynamic'" || NONCE_OR_HASH.test(source));
  return sources.includes("'unsafe-inline'") && !isOverridden;
}

/** 'strict-dynamic' makes a browser ignore hosts and schemes. */
function allowsSource(sources: string[] | undefined, form: RegExp): boolean {
  return !sources || (!sources.includes("'strict-dynamic'") && sources.some((source) => form.test(source)));
}
