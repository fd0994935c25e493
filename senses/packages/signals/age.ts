import { daysSince } from "../../../contract/days.ts";
import type { Finding } from "../../../contract/finding.ts";
import { count } from "../../../contract/words.ts";
import { finding } from "../kinds.ts";
import type { Studied } from "./release.ts";

const NEW_PACKAGE_DAYS = 30;
const FRESH_RELEASE_DAYS = 3;

export function age({ name, at, created, chosen: { published } }: Studied): Finding[] {
  if (created && daysSince(created) < NEW_PACKAGE_DAYS) {
    return [
      finding("new-package", { level: "low", detail: `${name} first appeared ${ago(created)}.`, at, subject: name }),
    ];
  }
  if (!published || daysSince(published) >= FRESH_RELEASE_DAYS) return [];
  return [
    finding("fresh-release", { level: "low", detail: `${at} was published ${ago(published)}.`, at, subject: name }),
  ];
}

function ago(time: string): string {
  return daysSince(time) === 0 ? "less than a day ago" : `${count(daysSince(time), "day")} ago`;
}
