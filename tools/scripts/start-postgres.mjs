import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import {
  chownSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";

const DEBIAN_VERSIONS = "/usr/lib/postgresql";

/** Starts a throw-away PostgreSQL on a loopback port. Its commits wait for the disk only if it is `durable`. */
export async function startPostgres({ durable = false } = {}) {
  const programs = findPrograms();
  const folder = mkdtempSync(join(tmpdir(), "patchbay-postgres-"));
  const data = join(folder, "data");

  // PostgreSQL refuses to run as root.
  const idOfNobody = (flag) => Number(execFileSync("id", [flag, "nobody"], { encoding: "utf8" }));
  const owner = process.getuid?.() === 0 ? { uid: idOfNobody("-u"), gid: idOfNobody("-g") } : undefined;
  if (owner) chownSync(folder, owner.uid, owner.gid);
  const run = (program, ...options) =>
    execFileSync(join(programs, program), ["-D", data, ...options], { ...owner, cwd: folder, stdio: "pipe" });

  const password = randomBytes(16).toString("hex");
  const port = await findFreePort();
  const settings = `-h 127.0.0.1 -p ${port} -c unix_socket_directories= -c fsync=${durable} -c max_connections=200`;
  const start = () => run("pg_ctl", "start", "--wait", "-l", join(folder, "log"), "-o", settings);
  const crash = () => run("pg_ctl", "stop", "--wait", "-m", "immediate");
  try {
    writeFileSync(join(folder, "password"), password);
    run(
      "initdb",
      "-U",
      "postgres",
      "--pwfile=password",
      "-A",
      "scram-sha-256",
      "-E",
      "UTF8",
      "--no-locale",
      "-N",
    );
    start();
  } catch (error) {
    rmSync(folder, { recursive: true });
    throw error;
  }

  return {
    url: `postgresql://postgres:${password}@127.0.0.1:${port}/postgres`,
    pid: () => Number.parseInt(readFileSync(join(data, "postmaster.pid"), "utf8")),
    start,
    crash,
    stop() {
      crash();
      rmSync(folder, { recursive: true });
    },
  };
}

function findPrograms() {
  const debian = existsSync(DEBIAN_VERSIONS) ? readdirSync(DEBIAN_VERSIONS).sort((a, b) => b - a) : [];
  const folders = [
    ...debian.map((version) => join(DEBIAN_VERSIONS, version, "bin")),
    ...(process.env.PATH ?? "").split(delimiter),
  ];
  const found = folders.find((folder) => existsSync(join(folder, "initdb")));
  if (!found)
    throw new Error("Install PostgreSQL, or set PATCHBAY_TEST_DATABASE_URL to a server to test on.");
  return found;
}

async function findFreePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}
