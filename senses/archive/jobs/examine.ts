import { serve } from "../../shared/serve.ts";
import type { ArchiveKind } from "../declaration.ts";
import { examine } from "../examine.ts";

await serve(({ root, kind }: { root: string; kind: ArchiveKind }) => examine(root, kind));
