// What other processes use, as Linux reports it. Elsewhere these figures are NaN, and stay out of the tables.
import { readdirSync, readFileSync } from "node:fs";

const MICROSECONDS_PER_TICK = 10_000;

/** User and system time so far, of these processes and of their children. */
export function cpuMicrosecondsOf(pids: number[]): number {
  if (process.platform !== "linux") return NaN;
  let ticks = 0;
  for (const pid of readdirSync("/proc").map(Number).filter(Boolean)) {
    const fields = read(`/proc/${pid}/stat`).split(") ").at(-1)?.split(" ").map(Number) ?? [];
    if (!pids.includes(pid) && !pids.includes(fields[1] ?? 0)) continue;
    // Its own two times, then those of children that have ended.
    for (const time of fields.slice(11, 15)) ticks += time;
  }
  return ticks * MICROSECONDS_PER_TICK;
}

export function residentMegabytesOf(pid: number): number {
  return (Number(/VmRSS:\s*(\d+)/.exec(read(`/proc/${pid}/status`))?.[1]) * 1024) / 1e6;
}

function read(file: string): string {
  try {
    return readFileSync(file, "utf8");
  } catch {
    return "";
  }
}
