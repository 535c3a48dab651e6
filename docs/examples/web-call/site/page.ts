import { WebCall } from "@patchbay/sdk/browser";

export async function chat({ url, token }: { url: string; token: string }): Promise<void> {
  const call = new WebCall({ url, token, handlers: { current_page: () => ({ title: "Opening hours" }) } });
  await call.patchUserdata({ set: { nickname: "Sam" } });

  await call.join();
  call.send("When do you open?");
  await new Promise<void>((resolve) => call.subscribe(({ lines }) => lines.length === 3 && resolve()));

  for (const { role, text } of call.state.lines) console.log(`${role}: ${text}`);
  await call.end();
}
