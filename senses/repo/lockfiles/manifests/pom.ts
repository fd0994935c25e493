import { parseXml, select, textAt } from "../../../shared/formats/xml.ts";
import type { Route } from "../../../shared/routes/route.ts";
import type { Declared, Manifest } from "../manifest.ts";
import { versionOrRange } from "../maven.ts";

/** A name or version longer than this is a property that was made to explode, and is left as written. */
const LONGEST_PROPERTY = 200;

/** Reads `pom.xml`. A version that is set outside the target, by a parent or an imported POM, is not seen. */
export function read(text: string): Manifest {
  const pom = parseXml(text);
  const group = textAt(pom, "groupId") ?? textAt(pom, "parent", "groupId");
  const properties = new Map<string, string | undefined>([
    ["project.groupId", group],
    ...select(pom, "properties").flatMap(({ children }) => children.map(({ name, text }) => [name, text] as const)),
  ]);
  const expanded = (value = ""): string =>
    value.replace(/\$\{([\w.-]+)\}/g, (whole, name) => {
      const property = properties.get(name) ?? whole;
      return property.length > LONGEST_PROPERTY ? whole : property;
    });
  const declaredIn = (...path: string[]): Declared[] =>
    select(pom, ...path, "dependencies", "dependency").map((dependency) => {
      const [version, scope] = [expanded(textAt(dependency, "version")), textAt(dependency, "scope")];
      return {
        name: `${expanded(textAt(dependency, "groupId"))}:${expanded(textAt(dependency, "artifactId"))}`,
        ...versionOrRange(version),
        source: scope === "system" || /^\$\{project\.(parent\.)?version\}$/.test(version) ? "path" : "registry",
        line: select(dependency, "artifactId")[0]?.line ?? dependency.line,
        dev: scope === "test",
      };
    });

  return {
    name: `${group}:${textAt(pom, "artifactId")}`,
    dependencies: [...declaredIn(), ...declaredIn("profiles", "profile")],
    managed: new Map(declaredIn("dependencyManagement").map(({ name, version }) => [name, version])),
    routes: select(pom, "repositories", "repository")
      .map((repository): Route => ({ ecosystem: "Maven", url: expanded(textAt(repository, "url")), extra: true })),
  };
}
