/** Tells what a command would do, by reading it and the scripts that it calls. Nothing is ever run. */
export { describe, type Sign, type SignKind } from "./sign.ts";
export type { Trace } from "./trace.ts";
export { MAX_FOLLOWED, type TraceOptions, Tracer } from "./tracer.ts";
