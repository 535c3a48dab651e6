export interface Contender {
  name: string;
  /** A floor does less than the job, and shows what is left to gain. */
  role: "ours" | "peer" | "floor";
  /** Runs one round. Throws if an answer was wrong. */
  measure: () => Promise<number | Round>;
}

export interface Round {
  /** Less is better. */
  cost: number;
  /** More figures for the table, by their headings. */
  also?: Record<string, number>;
}

export interface Benchmark {
  title: string;
  unit: string;
  rounds: number;
  /** Rounds before those, which do not count. Three by default. */
  warmUps?: number;
  /** How many times our cost the best peer's should be, or what ours should stay under. */
  target: { lead: number } | { under: number };
  /** Whatever is given to `onEnd` runs when the benchmark ends, however it does. */
  start(onEnd: OnEnd): Promise<Contender[]>;
}

export type OnEnd = (cleanUp: () => unknown) => void;
