import { type Assertion, COMPUTED } from "../../../contract/assertion.ts";
import { type Directive, named, parseDirectives } from "./directives.ts";
import { coversEveryPage, type DeploymentReader, header } from "./reader.ts";

export const caddy: DeploymentReader = {
  wants: ({ name }) => /^caddyfile(\.[\w-]+)?$|\.caddy(file)?$/i.test(name),
  read(repo, path): Assertion[] {
    const top = parseDirectives(repo.text(path) ?? "", "caddy");
    const isSnippet = ({ words }: Directive): boolean => words[0].startsWith("(");
    // A file with one site may leave out its braces.
    const sites = [...top, ...top.filter((site) => !isSnippet(site)).flatMap(({ block }) => block)];
    const imported = new Set(named(sites, "import").map(({ words }) => `(${words[1]})`));
    const directives = [...sites, ...top.filter(({ words }) => imported.has(words[0])).flatMap(({ block }) => block)];
    return named(directives, "header").flatMap(fieldsOf).flatMap(
      ({ words: [field = "", value, replacement], line }) => {
        // A leading "-" deletes the header, and a third word makes it a search and replace.
        if (value === undefined || replacement !== undefined) return [];
        return header(field.replace(/^[+>?]/, ""), /\{|^\?/.test(field + value) ? COMPUTED : value, `${path}:${line}`);
      },
    );
  },
};

/** The fields of a `header` directive that applies to every page. */
function fieldsOf({ words: [, ...words], line, block }: Directive): Pick<Directive, "words" | "line">[] {
  const matcher = /^[@/*]/.test(words[0] ?? "") ? words.shift() : "*";
  return matcher === "*" || coversEveryPage(matcher) ? [{ words, line }, ...block] : [];
}
