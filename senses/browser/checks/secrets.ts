import type { Finding } from "../../../contract/finding.ts";
import { findSecrets } from "../../shared/secrets/mod.ts";
import { finding } from "../kinds.ts";

/** `what` names the text at the start of a sentence. Keys that are often public by design are only noted. */
export async function secretFindings(text: string, what: string, url: URL): Promise<Finding[]> {
  return (await findSecrets(text, url.pathname)).map(({ name, line, subject, minor }) =>
    finding("page-secret", {
      level: minor ? "info" : "high",
      detail: `${what} holds ${name}, on line ${line}.`,
      at: url.href,
      subject,
      ...(minor && { basis: "inferred", suggestedFix: "Check that this value is meant to be public." }),
    })
  );
}
