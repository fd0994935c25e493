import { basename, dirname } from "path";
import { Folder } from "../../../shared/folder.ts";
import { parseGitConfig } from "../../../shared/formats/git_config.ts";
import { serve } from "../../../shared/serve.ts";
import { readIndex } from "../index_file.ts";
import { idBytesOf, isOn } from "../repository.ts";
import { indexKey } from "../tracked.ts";
import type { EnclosingRequest } from "./declaration.ts";

await serve<EnclosingRequest, { tracks: boolean }>(({ gitDir, config, subfolder }) => {
  const settings = parseGitConfig(config ? new Folder(dirname(config)).text(basename(config)) : "");
  const foldCase = isOn(settings, "core.ignorecase") ?? false;
  const prefix = indexKey(`${subfolder}/`, foldCase);
  const entries = readIndex(new Folder(gitDir), idBytesOf(settings));
  return { tracks: entries.some(({ path }) => indexKey(path, foldCase).startsWith(prefix)) };
});
