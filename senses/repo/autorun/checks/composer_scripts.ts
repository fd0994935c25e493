import type { Check, Runner } from "../check.ts";
import { UNASKED } from "../gates.ts";

const EVENT = /^(?:pre|post)-(?:(?:install|update)-cmd|autoload-dump|package-(?:install|update))$/;

export const composerScripts: Check = {
  files: /composer\.json/,
  kind: "install-hook",
  trigger: "install",
  gate: UNASKED,
  find(file): Runner[] {
    const scripts = file.root.get("scripts");
    return scripts.children.filter(({ key }) => EVENT.test(key)).map((event) => {
      // `@name` calls another script, and a set visits each once.
      const commands = new Set(event.texts);
      for (const command of commands) for (const called of scripts.get(command.slice(1)).texts) commands.add(called);
      const trace = file.trace([...commands].map((command) => command.replace(/^@/, "")).join("\n"));
      return { name: `${event.key} script`, runs: event.texts.join("; "), line: event.line, trace };
    });
  },
};
