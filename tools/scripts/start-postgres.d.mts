export interface Postgres {
  url: string;
  pid(): number;
  start(): void;
  crash(): void;
  stop(): void;
}

export function startPostgres(options?: { durable?: boolean }): Promise<Postgres>;
