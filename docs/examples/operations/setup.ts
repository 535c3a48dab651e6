import type { ExampleSetup } from "../../harness/example-world.ts";

export default {
  secrets: { SHOP_KEY: "shop-key-0123456789", CLIENT_SECRET: "client-secret-0123456789" },
  hosts: {
    "api.example.com": ({ url, headers }, response) => {
      if (url === "/oauth/token") return { access_token: "access-token-0123456789", expires_in: 3600 };
      if (url.startsWith("/orders/")) return { status: "shipped", eta: "Tuesday", warehouse: "W-3" };
      if (url === "/whoami") return { you_sent: headers.authorization };
      if (url.startsWith("/customers")) return void response.writeHead(404).end("Not found");
      return { saved: true };
    },
  },
} satisfies ExampleSetup;
