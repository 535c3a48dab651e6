import { launchChromium } from "../../../browser/launch-chromium.ts";
import { createOwner } from "../../../browser/start-console.ts";
import type { OnEnd } from "../harness/benchmark.ts";

const PATIENCE_MS = 30_000;

export interface OpenConsole {
  /** Loads a page anew, with its files in the browser's cache, until it has drawn `text`. */
  show(path: string, text: string): Promise<void>;
  /** Stops a page's polling. */
  leave(): Promise<unknown>;
}

export async function openConsole(setupLink: string, onEnd: OnEnd): Promise<OpenConsole> {
  const browser = await launchChromium();
  onEnd(() => browser.close());
  const page = await browser.newPage({ baseURL: new URL(setupLink).origin });
  await createOwner(page, setupLink);

  async function drawn(text: string): Promise<void> {
    // A locator's own search of a large page would be a part of the time. The timer fires once the frame is painted.
    await page.evaluate(`new Promise(function look(resolve, reject) {
      const isThere = document.querySelector("main")?.textContent.includes(${JSON.stringify(text)});
      if (!isThere && performance.now() > ${PATIENCE_MS}) reject(new Error("The text did not show on " + location));
      else requestAnimationFrame(() => (isThere ? setTimeout(resolve) : look(resolve, reject)));
    })`);
  }
  return {
    async show(path, text) {
      await page.goto(path, { waitUntil: "commit" });
      await drawn(text);
    },
    leave: () => page.goto("about:blank"),
  };
}
