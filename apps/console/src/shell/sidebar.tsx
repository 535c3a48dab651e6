import { Search } from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { AccountMenu } from "./account-menu.tsx";
import { NAV_GROUPS } from "./sections.ts";
import { useSession } from "./session.tsx";
import { WorkspaceSwitcher } from "./workspace-switcher.tsx";

const ENTRY =
  "flex h-7.5 w-full items-center gap-2.5 rounded-md px-2 font-medium text-muted hover:bg-hover hover:text-ink max-md:h-9";

export function Sidebar({ onJump, onLeave }: { onJump: () => void; onLeave?: () => void }): ReactNode {
  const { can } = useSession();
  const current = `/${usePathname().split("/")[1]}`;
  return (
    <div className="flex h-full flex-col gap-2 p-2 pt-3.5">
      <WorkspaceSwitcher />
      <nav aria-label="Sections" className="-m-1 flex-1 overflow-y-auto p-1" onClick={onLeave}>
        <button type="button" className={ENTRY} onClick={onJump}>
          <Search /> Go to…
          <kbd className="ml-auto font-sans text-xs font-normal max-md:hidden">
            {navigator.userAgent.includes("Mac") ? "⌘K" : "Ctrl K"}
          </kbd>
        </button>
        {NAV_GROUPS.map(({ label, sections }) => (
          <div key={label ?? ""} className="mt-px flex flex-col gap-px">
            {label && <p className="mt-4 mb-1 px-2 text-xs text-muted">{label}</p>}
            {sections
              .filter(({ role }) => can(role ?? "viewer"))
              .map(({ label: name, href, icon: Icon }) => (
                <Link
                  key={href}
                  href={href}
                  aria-current={href === current ? "page" : undefined}
                  className={`${ENTRY} aria-[current]:bg-hover aria-[current]:text-ink`}
                >
                  <Icon /> {name}
                </Link>
              ))}
          </div>
        ))}
      </nav>
      <AccountMenu />
    </div>
  );
}
