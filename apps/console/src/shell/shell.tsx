"use client";

import { Menu as MenuIcon } from "lucide-react";
import { Dialog as Radix } from "radix-ui";
import { useState, type ReactNode } from "react";
import { Button } from "../ui/button.tsx";
import { Logo } from "../ui/logo.tsx";
import { JumpDialog, useJumpShortcut } from "./jump-dialog.tsx";
import { SessionGate, useSession } from "./session.tsx";
import { Sidebar } from "./sidebar.tsx";

export function Shell({ children }: { children: ReactNode }): ReactNode {
  const [jumping, setJumping] = useState(false);
  const jump = (): void => setJumping(true);
  useJumpShortcut(setJumping);
  return (
    <SessionGate>
      <a
        href="#main"
        className="fixed -top-20 left-2 z-70 rounded-md bg-raised px-3 py-2 shadow-overlay focus:top-2"
      >
        Skip to the page
      </a>
      <div className="flex h-dvh max-md:flex-col">
        <aside className="w-56 shrink-0 max-md:hidden">
          <Sidebar onJump={jump} />
        </aside>
        <PhoneBar onJump={jump} />
        <main
          id="main"
          tabIndex={-1}
          className="flex min-h-0 min-w-0 flex-1 flex-col overflow-hidden border-t bg-surface outline-none md:my-2 md:mr-2 md:rounded-lg md:border md:shadow-control"
        >
          {children}
        </main>
      </div>
      {jumping && <JumpDialog onClose={() => setJumping(false)} />}
    </SessionGate>
  );
}

function PhoneBar({ onJump }: { onJump: () => void }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <header className="flex h-12 shrink-0 items-center gap-2 px-2 md:hidden">
      <Radix.Root open={open} onOpenChange={setOpen}>
        <Radix.Trigger asChild>
          <Button variant="ghost" icon={MenuIcon} aria-label="Open the menu" />
        </Radix.Trigger>
        <Radix.Portal>
          <Radix.Overlay className="fixed inset-0 z-30 animate-appear bg-scrim" />
          <Radix.Content
            aria-describedby={undefined}
            className="fixed inset-y-0 left-0 z-30 w-64 bg-canvas shadow-overlay"
          >
            <Radix.Title className="sr-only">Menu</Radix.Title>
            <Sidebar onJump={onJump} onLeave={() => setOpen(false)} />
          </Radix.Content>
        </Radix.Portal>
      </Radix.Root>
      <Logo />
      <span className="truncate font-semibold">{useSession().workspace.name}</span>
    </header>
  );
}
