import type { CognitiveClaim } from "./claim.ts";
import type { Goal, GoalStatus } from "./goal.ts";
import { memoriesOf, type Memory } from "./memory.ts";
import { type MissionState, stateOf } from "./state.ts";

/** The claims of one mission, and what follows from them. */
export class MissionGraph {
  /** Names the mission. */
  readonly id: string;
  /** What the user asked for. */
  readonly intent: string;
  readonly #claims = new Map<string, CognitiveClaim>();
  readonly #goals = new Map<string, Goal>();
  readonly #executed = new Set<string>();

  /** Starts with no claim and no goal. */
  constructor(id: string, intent: string) {
    this.id = id;
    this.intent = intent;
  }

  /** Adds a claim, and gives it as stored: no claim replaces another, so one whose id is taken gets a new id. */
  addClaim(claim: CognitiveClaim): CognitiveClaim {
    const id = this.#claims.has(claim.id) ? `${claim.id}#${this.#claims.size}` : claim.id;
    if (this.#claims.has(id)) return this.addClaim({ ...claim, id });
    this.#claims.set(id, { ...claim, id });
    return this.#claims.get(id)!;
  }

  /** Adds a goal, or replaces the one with its id. */
  addGoal(goal: Goal): void {
    this.#goals.set(goal.id, goal);
  }

  /** Records how far a goal was reached. */
  setGoalStatus(id: string, status: GoalStatus): void {
    const goal = this.#goals.get(id);
    if (!goal) throw new RangeError(`Cannot set the status of goal ${id}: the mission has no such goal`);
    this.#goals.set(id, { ...goal, status });
  }

  /** Keeps a probe from being suggested again. */
  markProbeExecuted(probe: { id: string }): void {
    this.#executed.add(probe.id);
  }

  /** Whether a probe has been run, whatever came of it. */
  hasExecuted(probe: { id: string }): boolean {
    return this.#executed.has(probe.id);
  }

  /** Every claim, in the order in which they were added. */
  allClaims(): CognitiveClaim[] {
    return [...this.#claims.values()];
  }

  /** Every goal, in the order in which they were added. */
  allGoals(): Goal[] {
    return [...this.#goals.values()];
  }

  /** What follows from the claims so far. */
  state(): MissionState {
    return stateOf(this.allClaims(), this.allGoals(), this.#executed);
  }

  /** The facts that are worth keeping for a later mission. */
  memoryHarvest(): Memory[] {
    return this.allClaims().flatMap(memoriesOf);
  }
}
