import type { Gap } from "../../../contract/sighting.ts";
import { count } from "../../../contract/words.ts";
import { Unreadable } from "../../shared/folder.ts";
import { LimitReached } from "./objects.ts";

export function shortId(id: string): string {
  return id.slice(0, 12);
}

/** Keeps count of the commits whose reading failed, so that one bad object costs one gap and no other result. */
export class Losses {
  #count = 0;
  #first = "";
  #limit?: string;

  /** Whether a limit has ended the reading. */
  get stopped(): boolean {
    return this.#limit !== undefined;
  }

  get any(): boolean {
    return this.stopped || this.#count > 0;
  }

  /** Runs `read`, which concerns the commit `id`, and notes its failure. */
  attempt<T>(id: string, read: () => T): T | undefined {
    try {
      return read();
    } catch (error) {
      if (error instanceof LimitReached) this.#limit = error.message;
      else if (!(error instanceof Unreadable)) throw error;
      else if (this.#count++ === 0) this.#first = `at commit ${shortId(id)}: ${error.message}`;
      return undefined;
    }
  }

  /** `result` names what falls short, as in "The history". */
  gaps(result: string): Gap[] {
    const gaps: Gap[] = [];
    if (this.#count > 0) {
      const detail = `${result} lacks ${count(this.#count, "git object")} that could not be read (${this.#first}).`;
      gaps.push({ detail, blocking: false });
    }
    if (this.#limit) gaps.push({ detail: `${result} was cut short: ${this.#limit}.`, blocking: true });
    return gaps;
  }
}
