export interface Contender {
  name: string;
  /** A floor does less than the job, and shows what is left to gain. */
  role: "ours" | "peer" | "floor";
  /** Runs one round and gives its cost, where less is better. Throws if an answer was wrong. */
  measure: () => Promise<number>;
}

export interface Benchmark {
  /** Selects it on the command line. */
  name: string;
  title: string;
  unit: string;
  rounds: number;
  /** How many times our cost the best peer's should be. */
  target: number;
  /** Whatever is given to `onEnd` runs when the benchmark ends, however it does. */
  start(onEnd: OnEnd): Promise<Contender[]>;
}

export type OnEnd = (cleanUp: () => unknown) => void;
