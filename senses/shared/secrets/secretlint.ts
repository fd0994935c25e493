import { lintSource } from "@secretlint/core";
import { rules } from "@secretlint/secretlint-rule-preset-recommend";

/** Its work on one text grows faster than the number of hits. */
const BATCH = 200;

/** The preset's one filter obeys `secretlint-disable` comments, by which a target could hide what it holds. */
const SCANNERS = rules.filter(({ meta }) => meta.type === "scanner" && !meta.id.endsWith("filter-comments"))
  .map((rule) => ({ id: rule.meta.id, rule, options: { enableIDScanRule: true } }));

/** Those of `tokens` that one of secretlint's rules reports. It sees the tokens alone, and nothing else of the file. */
export async function confirmed(tokens: readonly string[]): Promise<Set<string>> {
  const reported = new Set<string>();
  for (let start = 0; start < tokens.length; start += BATCH) {
    const batch = tokens.slice(start, start + BATCH);
    // Its rule for webhooks wants the scheme.
    const content = batch.map((token) => `https://${token}`).join("\n");
    const { messages } = await lintSource({
      source: { content, filePath: "tokens.txt", ext: ".txt", contentType: "text" },
      options: { config: { rules: SCANNERS }, noPhysicFilePath: true },
    });
    for (const { loc } of messages) reported.add(batch[loc.start.line - 1]);
  }
  return reported;
}
