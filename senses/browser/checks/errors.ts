import { finding } from "../kinds.ts";
import type { Response, Visit } from "../visit.ts";

const TRACES: [source: string, trace: RegExp][] = [
  ["Python", /Traceback \(most recent call last\)|You[’']re seeing this error because you have DEBUG = True/],
  ["JavaScript", /\bat (?:[^\n()]{1,200} \()?(?:\/|file:|node:|[A-Z]:\\)[^\s()]{1,300}:\d+:\d+/],
  ["Java", /\bat [\w$./<>]{1,300}\([\w$]{1,100}\.(?:java|kt|scala):\d+\)/],
  [".NET", /\bat [\w.<>`]{1,300}\([^()]{0,300}\) in .{1,300}?\.(?:cs|vb):line \d+/],
  ["PHP", /\b(?:Fatal error|Warning|Notice|Parse error): .{1,500}? in \S{1,300}\.php(?::| on line )\d+/],
  ["Ruby", /\.rb:\d+:in [`']/],
  ["Go", /\bgoroutine \d+ \[running\]:/],
];

/** Reports an error status, and a stack trace in the page's text. The trace itself is not repeated. */
export function checkErrors({ status, at, scope }: Response, text: string, visit: Visit): void {
  if (status >= 400) {
    const level = status >= 500 ? "medium" : "low";
    visit.report([finding("error-status", { level, detail: `The page answers with status ${status}.`, at })]);
    visit.missed(`What was read is the server's answer of status ${status}, and not the page that was asked for.`);
  }
  const source = TRACES.find(([, trace]) => trace.test(text))?.[0];
  if (source === undefined) return;
  // A page that works may be an article about that very error.
  const level = status >= 400 && scope !== "loopback" ? "medium" : "low";
  visit.report([finding("stack-trace", { level, detail: `The page shows a ${source} stack trace.`, at })]);
}
