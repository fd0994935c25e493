import { asRecord, asText } from "../../shared/formats/document.ts";
import type { Visitor, Zone } from "./schema.ts";
import { zonesOf } from "./zone.ts";

export const LEDGER = ".repotector/register.jsonl";

const HOUR_MS = 3_600_000;

/** Repotector presumes a visitor gone after this long, but writes that down only when the next one arrives. */
const LONGEST_VISIT_MS = 4 * HOUR_MS;

const USUAL_CLAIM_MS = 2 * HOUR_MS;

interface Event {
  fields: Record<string, unknown>;
  time: number;
  at: string;
}

interface Session {
  enter?: Event;
  mission?: Event;
  claims: Event[];
  lastRelease: number;
}

export interface Replay {
  inside: Visitor[];
  zones: Zone[];
  /** The lines that hold no event. */
  skipped: number[];
}

/** Works out from the ledger who is inside at the time `now`, and which of their claims still hold. */
export function replay(ledger: string, now: number): Replay {
  const sessions = new Map<string, Session>();
  const skipped: number[] = [];
  for (const [index, line] of ledger.split("\n").entries()) {
    if (line.trim() === "") continue;
    const fields = fieldsOf(line);
    const [id, time] = [asText(fields.sessionId), timeOf(fields.ts)];
    if (id === undefined || time === undefined) {
      skipped.push(index + 1);
      continue;
    }
    if (!sessions.has(id)) sessions.set(id, { claims: [], lastRelease: -Infinity });
    apply({ fields, time, at: `${LEDGER}:${index + 1}` }, sessions.get(id)!);
  }

  const present = [...sessions].filter(([, { enter }]) => enter && now - enter.time < LONGEST_VISIT_MS);
  const inside = present.map(([id, session]) => visitorOf(id, session));
  const zones = present.flatMap(([, session], index) => claimsOf(session, inside[index].who, now));
  return { inside, zones, skipped };
}

function apply(event: Event, session: Session): void {
  switch (event.fields.event) {
    case "enter":
      session.enter = event;
      break;
    case "depart":
      session.enter = undefined;
      break;
    case "mission":
      session.mission = event;
      break;
    case "claim":
      session.claims.push(event);
      break;
    case "release":
      session.lastRelease = Math.max(session.lastRelease, event.time);
  }
}

function visitorOf(id: string, { enter, mission }: Session): Visitor {
  const { fields, time, at } = enter!;
  return {
    who: asText(fields.who) ?? id,
    purpose: asText(mission?.fields.goal) ?? asText(fields.purpose),
    since: new Date(time).toISOString(),
    at,
  };
}

function claimsOf({ claims, lastRelease }: Session, who: string, now: number): Zone[] {
  return claims.flatMap(({ fields, time, at }) => {
    const end = timeOf(fields.expiresAt) ?? time + USUAL_CLAIM_MS;
    if (time <= lastRelease || end <= now) return [];
    const expiresAt = new Date(end).toJSON() ?? undefined;
    return zonesOf(fields.paths, { kind: "claim", who, reason: asText(fields.reason), expiresAt, at });
  });
}

function fieldsOf(line: string): Record<string, unknown> {
  try {
    return asRecord(JSON.parse(line));
  } catch {
    return {};
  }
}

function timeOf(value: unknown): number | undefined {
  const time = Date.parse(asText(value) ?? "");
  return Number.isNaN(time) ? undefined : time;
}
