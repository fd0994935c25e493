import { z } from "zod";
import type { Parameter } from "../operation.ts";

export const TIMEOUT_MS = { least: 100, usual: 3000, most: 60_000 };

export const PORTS: Parameter = {
  type: "text",
  value: "LIST",
  schema: z.union([z.string(), z.array(z.int())]).optional(),
  help: "The TCP ports to try, as in 22,80,8000-8100. By default, 100 usual ones.",
};

export const TIMEOUT: Parameter = {
  type: "number",
  flag: "timeout",
  value: "MS",
  schema: z.int().min(TIMEOUT_MS.least).max(TIMEOUT_MS.most).optional(),
  help: `How long one connection may last, in milliseconds (${TIMEOUT_MS.usual} by default).`,
};
