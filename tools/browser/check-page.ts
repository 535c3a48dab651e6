import { join } from "node:path";
import axe from "axe-core";
import type { Page } from "playwright-core";
import { expect } from "vitest";

const PHONE = { width: 390, height: 800 };

/**
 * Fails on any finding of axe in either theme, and on sideways scrolling at phone width. With
 * `SCREENSHOTS=<folder>`, saves a picture of each of the three there.
 */
export async function checkPage(page: Page, name: string): Promise<void> {
  const desktop = page.viewportSize();
  const picture = async (look: string): Promise<void> => {
    const folder = process.env.SCREENSHOTS;
    if (folder) await page.screenshot({ path: join(folder, `${name}-${look}.png`) });
  };
  await page.getByRole("status", { name: "Loading" }).first().waitFor({ state: "hidden" });
  await page.evaluate(`if (!window.axe) { ${axe.source} }`);

  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    await picture(colorScheme);
    const violations = await page.evaluate<axe.Result[]>(
      `axe.run({ resultTypes: ["violations"], preload: false }).then((results) => results.violations)`,
    );
    const findings = violations.flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
    );
    expect.soft(findings, `${name}, ${colorScheme}`).toEqual([]);
  }

  await page.setViewportSize(PHONE);
  await picture("phone");
  const overflow = await page.evaluate(
    `Math.max(0, ...[...document.querySelectorAll("html, main, main > *")].map((box) => box.scrollWidth - box.clientWidth))`,
  );
  expect.soft(overflow, `${name} scrolls sideways at phone width`).toBe(0);
  if (desktop) await page.setViewportSize(desktop);
}
