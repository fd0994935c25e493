import type { Check, Runner } from "../check.ts";
import { plainHttp } from "../concerns.ts";
import { UNASKED } from "../gates.ts";
import type { Source } from "../source.ts";

const OPTION = /^(?:-[if]\s*|(?:--)?(?:(?:extra-)?index[-_]url|find[-_]links)[\s=]+)["']?(\w+:\/\/[^\s"']+)/;
const PLAIN_REQUIREMENT = /^(?:-e\s+|[\w.[\],-]+\s*@\s*)?((?:\w+\+)?http:\/\/\S+)/;
const ADDRESSES = ["index-url", "extra-index-url", "find-links"];
const TABLES = ["index", "source", "tool.uv.index", "tool.poetry.source", "tool.pdm.source"];

/** The indexes that pip, uv, Poetry, PDM and Pipenv are sent to. */
export const pythonIndexes: Check = {
  files:
    /[^/]*(?:requirements|constraints)[^/]*\.(?:txt|in)|requirements\/[^/]+\.(?:txt|in)|pip\.(?:conf|ini)|(?:uv|pyproject)\.toml|pipfile/,
  passive: true,
  kind: "package-source",
  trigger: "install",
  gate: UNASKED,
  find(file): Runner[] {
    const { root } = file;
    const addresses = root.exists
      ? [
        ...[root, ...root.pick("pip", "tool.uv", "tool.uv.pip")].flatMap((table) => table.pick(...ADDRESSES)),
        ...root.pick(...TABLES).flatMap(({ children }) => children).flatMap((index) => index.pick("url")),
      ].flatMap(({ items }) => items)
      : file.lines.flatMap(({ text, line }) => {
        const url = (OPTION.exec(text) ?? (text.includes("sha256") ? null : PLAIN_REQUIREMENT.exec(text)))?.[1];
        return url ? [{ text: url, line }] : [];
      });
    const isUsed = root.exists || isInProject(file);
    return addresses.map(({ text, line }) => ({
      name: "package source",
      verb: "is",
      runs: text,
      line,
      concerns: [plainHttp(text, isUsed ? "high" : "medium")],
    }));
  },
};

/** pip reads a list only when it is told to. Deep in a tree, and with no Python beside it, one is most likely a sample. */
function isInProject({ project, target }: Source): boolean {
  return project.split("/").length <= 2 ||
    target.files.list(project).some((name) => /\.py$|\.toml$|^Dockerfile/.test(name));
}
