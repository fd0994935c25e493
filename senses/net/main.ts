import { emptySighting } from "../../contract/sighting.ts";
import { count } from "../../contract/words.ts";
import { serve } from "../shared/serve.ts";
import { timeLimit } from "../shared/web/time_limit.ts";
import type { PortsReply, PortsRequest } from "./declaration.ts";
import { sweep } from "./sweep.ts";

// Each closed port is an error, and no stack is ever shown.
Error.stackTraceLimit = 0;

await serve<PortsRequest, PortsReply>(async (request, progress) => {
  const deadline = timeLimit(request.budgetMs, "the time limit of the whole scan");

  const { open, closed, filtered } = await sweep(request, deadline);
  if (open.length === 0) return { ...emptySighting(), open: [], closed, filtered, tls: [], http: [], ssh: [] };

  progress(`Identifying the services on ${count(open.length, "open port")}`);
  // Loading TLS and HTTP takes longer than a sweep that finds nothing.
  const { auditPorts } = await import("./audit.ts");
  return { ...await auditPorts(request, open, deadline), closed, filtered };
});
