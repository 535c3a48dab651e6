import { setTimeout as sleep } from "node:timers/promises";
import type { OnEnd } from "../harness/benchmark.ts";
import { alignRows, figure, median, percentile, verdict } from "../harness/figures.ts";
import { residentMegabytesOf } from "../harness/process-usage.ts";
import { startProcess } from "../harness/start-process.ts";
import { withCleanUp } from "../harness/with-clean-up.ts";
import { Caller, publishBooking } from "./booking-service.ts";
import { startPatchbay, type DatabaseKind } from "./start-patchbay.ts";

const CALLS = 1000;
const IN_FLIGHT = 500;
const BOOKING_MS = 1000;
const PERIODS = 5;
const TARGET = { p99Ms: 1150, megabytes: 700 };

interface Period {
  times: number[];
  megabytes: number[];
}

export async function measureLoad({
  seconds,
  databases,
}: {
  seconds: number;
  databases: DatabaseKind[];
}): Promise<void> {
  console.log(`${CALLS} open calls with ${IN_FLIGHT} runs in flight, whose POST takes ${BOOKING_MS} ms`);
  for (const database of databases) {
    const periods = await withCleanUp((onEnd) => keepLoaded(database, seconds, onEnd));
    const all = {
      times: periods.flatMap(({ times }) => times),
      megabytes: periods.flatMap(({ megabytes }) => megabytes),
    };
    const toRow = (name: string, { times, megabytes }: Period): string[] => [
      name,
      ...[
        times.length,
        median(times),
        percentile(times, 99),
        times.reduce((a, b) => Math.max(a, b)),
        median(megabytes),
        Math.max(...megabytes),
      ].map((value) => value.toFixed(0)),
    ];
    console.log(
      alignRows([
        [database, "runs", "median ms", "p99 ms", "longest ms", "median MB", "peak MB"],
        ...periods.map((period, index) => toRow(`to ${figure(((index + 1) * seconds) / PERIODS)} s`, period)),
        toRow("in all", all),
      ]),
    );
    console.log(
      `Target p99 ${TARGET.p99Ms} ms: ${verdict(percentile(all.times, 99) < TARGET.p99Ms)}.`,
      `Target ${TARGET.megabytes} MB: ${verdict(Math.max(...all.megabytes) < TARGET.megabytes)}.`,
    );
  }
}

async function keepLoaded(database: DatabaseKind, seconds: number, onEnd: OnEnd): Promise<Period[]> {
  const apiUrl = await startProcess<string>(
    "engine/api",
    [JSON.stringify({ bookingMs: BOOKING_MS })],
    onEnd,
  )();
  const { server } = await startPatchbay(database, onEnd);
  const service = await publishBooking(server, apiUrl);
  const idleCalls: string[] = [];
  while (idleCalls.length < CALLS) idleCalls.push(await service.startCall());

  const periods: Period[] = [];
  let isOver = false;
  const keepBooking = async (_: unknown, index: number): Promise<void> => {
    // People do not all speak in the same millisecond.
    await sleep((index * BOOKING_MS) / IN_FLIGHT);
    const caller = new Caller(service);
    while (!isOver) {
      const callId = idleCalls.shift() ?? "";
      const time = await caller.book(callId);
      periods.at(-1)?.times.push(time);
      idleCalls.push(callId);
    }
    await caller.close();
  };
  const watch = async (): Promise<void> => {
    await sleep(2 * BOOKING_MS);
    while (periods.length < PERIODS) {
      const megabytes: number[] = [];
      periods.push({ times: [], megabytes });
      while (megabytes.length < seconds / PERIODS) {
        await sleep(1000);
        megabytes.push(residentMegabytesOf(server.pid));
      }
    }
    isOver = true;
  };
  await Promise.all([watch(), ...Array.from({ length: IN_FLIGHT }, keepBooking)]);
  return periods;
}
