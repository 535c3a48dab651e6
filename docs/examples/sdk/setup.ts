import type { ExampleSetup } from "../../harness/example-world.ts";

export default { hosts: { "shop.example.com": () => ({ status: "shipped" }) } } satisfies ExampleSetup;
