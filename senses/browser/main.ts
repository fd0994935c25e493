import { messageOf } from "../../contract/words.ts";
import { serve } from "../shared/serve.ts";
import { Unconnected } from "../shared/web/connect.ts";
import { checkWellKnownFiles } from "./checks/well_known.ts";
import type { BrowserReply, BrowserRequest } from "./declaration.ts";
import { type Arrival, Visit } from "./visit.ts";

await serve<BrowserRequest, BrowserReply>(async (request, progress) => {
  const visit = new Visit(request);
  progress(`Asking ${request.endpoint.host} for the page`);
  let arrival: Arrival;
  try {
    arrival = await visit.arrive();
  } catch (error) {
    const unreachable = error instanceof Unconnected && !error.reached && visit.hops.length === 0;
    return visit.reply({ failure: { reason: messageOf(error), unreachable } });
  }

  const { response, redirect } = arrival;
  progress("Reading the page and its scripts");
  const page = response && await (await import("./read_page.ts")).readPage(response, visit);
  if (request.authorized && request.discoverPaths) await checkWellKnownFiles(visit);
  return visit.reply({ page, redirect });
});
