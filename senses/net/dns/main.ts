import { serve } from "../../shared/serve.ts";
import type { RecordsReply, RecordsRequest } from "../declaration.ts";
import { gradeRecords } from "./grade.ts";
import { lookUpRecords } from "./records.ts";

await serve<RecordsRequest, RecordsReply>(async (request) => {
  const { found, gaps } = await lookUpRecords(request);
  const { facts, findings } = gradeRecords(request.host, found);
  return { records: facts, findings, gaps, assertions: [] };
});
