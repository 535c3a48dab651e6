import starlight from "@astrojs/starlight";
import { defineConfig, passthroughImageService } from "astro/config";
import starlightLinksValidator from "starlight-links-validator";
import starlightLlmsTxt from "starlight-llms-txt";

const section = (label, directory) => ({ label, autogenerate: { directory } });

export default defineConfig({
  site: process.env.DOCS_URL ?? "http://localhost:4321",
  image: { service: passthroughImageService() },
  // Astro needs other majors of these than the ones that the workspace hoists.
  vite: { ssr: { noExternal: ["cookie", "zod"] } },
  integrations: [
    starlight({
      title: "Patchbay",
      description:
        "A self-hosted runtime for voice and chat agents: guarded tools, and a memory for every contact.",
      customCss: ["./src/theme.css"],
      plugins: [starlightLinksValidator({ errorOnLocalLinks: false }), starlightLlmsTxt()],
      sidebar: [
        { label: "Start", items: ["index", "quick-start", "concepts", "console"] },
        section("Build", "build"),
        section("Operations", "operations"),
        section("Run", "run"),
        section("Guides", "guides"),
        section("Operate", "operate"),
        section("Reference", "reference"),
      ],
    }),
  ],
});
