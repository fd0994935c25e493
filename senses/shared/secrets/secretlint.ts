import { rules } from "@secretlint/secretlint-rule-preset-recommend";

type Rule = (typeof rules)[number];
type Context = Parameters<Rule["create"]>[0];
type Source = Parameters<NonNullable<ReturnType<Rule["create"]>["file"]>>[0];

/** The preset's one filter obeys `secretlint-disable` comments, by which a target could hide what it holds. */
const SCANNERS = rules.filter(({ meta }) => !meta.id.endsWith("filter-comments"));

/**
 * Whether one of secretlint's rules reports `token`. They see it alone, and nothing else of the file. They are run
 * without secretlint's core, whose profiler keeps some 50 KB of each call for good.
 */
export async function isConfirmed(token: string): Promise<boolean> {
  let reported = false;
  const context = { createTranslator: () => () => {}, report: () => (reported = true) } as unknown as Context;
  // The rule for webhooks wants the scheme.
  const source = { content: `https://${token}`, filePath: "token.txt", ext: ".txt" } as Source;
  for (const rule of SCANNERS) {
    await rule.create(context, { enableIDScanRule: true }).file?.(source);
    if (reported) break;
  }
  return reported;
}
