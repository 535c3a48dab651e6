import { fileURLToPath } from "node:url";

export default {
  output: "export",
  distDir: "dist",
  agentRules: false,
  images: { unoptimized: true },
  // `npm run typecheck` does this, and a start should not wait for it.
  typescript: { ignoreBuildErrors: true },
  turbopack: { root: fileURLToPath(new URL("../..", import.meta.url)) },
  experimental: { cpus: 1, turbopackSourceMaps: false },
};
