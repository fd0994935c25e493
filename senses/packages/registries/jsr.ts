import { fields, isFields, text, time } from "../json.ts";
import { npmRange } from "../versions/ranges/npm.ts";
import type { Listing, Registry } from "./registry.ts";
import { prose } from "./values.ts";

export const jsr: Registry = {
  title: "JSR",
  names: /^@[a-z\d][a-z\d-]*\/[a-z\d][a-z\d-]*$/,
  range(text): ReturnType<Registry["range"]> {
    const range = npmRange(text);
    return range && { ...range, prefers: "highest" };
  },
  async list(name, service): Promise<Listing | undefined> {
    const meta = await service.json(`/${name}/meta.json`);
    if (meta === undefined) return undefined;
    const { versions, latest, githubRepository } = fields(meta);
    if (!isFields(versions)) throw service.nonsense("list of versions");
    const [owner, project] = [prose(fields(githubRepository).owner), prose(fields(githubRepository).name)];
    return {
      name,
      tags: text(latest) ? { latest: String(latest) } : {},
      versions: Object.entries(versions).map(([version, facts]) => ({
        version,
        published: time(fields(facts).createdAt),
        yanked: fields(facts).yanked === true ? "" : undefined,
        repository: owner && project && `https://github.com/${owner}/${project}`,
        installScripts: {},
      })),
    };
  },
};
