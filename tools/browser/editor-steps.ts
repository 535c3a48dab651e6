import type { Locator, Page } from "playwright-core";

type Within = Page | Locator;

export const button = (within: Within, name: string | RegExp): Locator =>
  within.getByRole("button", { name, exact: true });
export const field = (within: Within, label: string): Locator => within.getByLabel(label, { exact: true });
export const card = (page: Page, step: string): Locator =>
  page.getByRole("group", { name: `Step ${step}`, exact: true });
export const openCard = (page: Page, step: string): Promise<void> =>
  card(page, step).getByRole("button").first().click();
export const openTab = (page: Page, name: string): Promise<void> => page.getByRole("tab", { name }).click();
export const saved = (page: Page): Promise<void> => page.getByText("Saved", { exact: true }).waitFor();

export async function choose(page: Page, menu: string, item: string): Promise<void> {
  await button(page, menu).click();
  await page.getByRole("menuitem", { name: new RegExp(`^${item}`) }).click();
  await page.getByRole("menu").waitFor({ state: "hidden" });
}

/** Publishes from the open dialog. */
export async function confirmPublish(page: Page): Promise<void> {
  await button(page.getByRole("dialog"), "Publish").click();
  await page.getByRole("dialog").waitFor({ state: "hidden" });
}
