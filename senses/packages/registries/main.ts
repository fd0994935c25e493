import { serve } from "../../shared/serve.ts";
import { lookAtAll } from "./look.ts";

await serve(lookAtAll);
