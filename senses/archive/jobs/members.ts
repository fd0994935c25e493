import { serve } from "../../shared/serve.ts";
import { membersOf } from "../members.ts";

await serve(({ root, linked }: { root: string; linked: string[] }) => ({ members: membersOf(root, linked) }));
