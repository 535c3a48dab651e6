/** The nonce that the server gave this page. A library that adds a `<style>` element must put it there. */
export function styleNonce(): string {
  return document.querySelector<HTMLMetaElement>('meta[name="style-nonce"]')?.nonce ?? "";
}
