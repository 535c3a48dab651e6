import type { ReactNode } from "react";
import { Providers } from "../shell/providers.tsx";
import { THEME_STORAGE_KEY } from "../shell/theme.ts";
import "../ui/theme.css";

/** Sets the theme before the first paint, and stops zod from trying `eval`, which the policy forbids. */
const FIRST_SCRIPT = `globalThis.__zod_globalConfig={jitless:true};document.documentElement.dataset.theme=localStorage.getItem("${THEME_STORAGE_KEY}")??"system"`;

export default function RootLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <html lang="en" suppressHydrationWarning>
      <head>
        <script dangerouslySetInnerHTML={{ __html: FIRST_SCRIPT }} />
      </head>
      <body>
        <Providers>{children}</Providers>
      </body>
    </html>
  );
}
