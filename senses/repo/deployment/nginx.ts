import { ABSENT, type Assertion, COMPUTED } from "../../../contract/assertion.ts";
import { type Directive, named, parseDirectives } from "./directives.ts";
import { type DeploymentReader, exposureOf, header, port } from "./reader.ts";

export const nginx: DeploymentReader = {
  wants: ({ name, path }) =>
    /(^|\/)(sites-(available|enabled)\/[^/]+|[^/]*nginx[^/]*\/.*\.conf(\.template)?)$/i.test(path) ||
    /^([^/]*nginx[^/]*|default)\.conf(\.template)?$/i.test(name),
  read(repo, path): Assertion[] {
    const top = parseDirectives(repo.text(path) ?? "", "nginx");
    const http = [...top, ...named(top, "http").flatMap(({ block }) => block)];
    const servers = named(http, "server");
    const serving = servers.filter(({ block }) => named(block, "return").length === 0);
    // A file with no server block is a snippet, which a server includes.
    const sites = (servers.length > 0 ? serving : [{ block: [], line: 1 }])
      .map(({ block, line }) => ({ line, sent: headersOf([...http, ...block, ...rootLocation(block)], path) }));
    const set = new Map(sites.flatMap(({ sent }) => sent.map((said) => [said.subject, said])));
    // The observed page may belong to a server that leaves a header out.
    const leftOut = sites.flatMap(({ line, sent }) =>
      [...set.values()].filter(({ subject }) => !sent.some((said) => said.subject === subject))
        .map((said) => ({ ...said, value: ABSENT, at: `${path}:${line}` }))
    );
    const listens = servers.flatMap(({ block }) => named(block, "listen")).flatMap(
      ({ words: [, where = ""], line }) => {
        const [, address, number] = /^(?:(.+):)?(\d+)$/.exec(where) ?? [];
        return port(Number(number), { exposure: exposureOf(address) }, `${path}:${line}`);
      },
    );
    return [...sites.flatMap(({ sent }) => sent), ...leftOut, ...listens];
  },
};

function rootLocation(server: readonly Directive[]): Directive[] {
  return named(server, "location").filter(({ words }) => words.length === 2 && words[1] === "/").flatMap(({ block }) =>
    block
  );
}

/** Headers of outer blocks count even where an inner one drops them: that slip is what a comparison should show. */
function headersOf(directives: readonly Directive[], path: string): Assertion[] {
  return named(directives, "add_header").filter(({ words: [, , value] }) => value)
    .flatMap(({ words: [, name, value], line }) =>
      header(name, value.includes("$") ? COMPUTED : value, `${path}:${line}`)
    );
}
