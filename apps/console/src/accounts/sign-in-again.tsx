import { Dialog as Radix } from "radix-ui";
import { useEffect, useState, type ReactNode } from "react";
import { SignIn } from "./sign-in.tsx";

/** Covers the page whose session ran out. It is a dialog, or one that was open there would keep the focus. */
export function SignInAgain(): ReactNode {
  const [pageTitle] = useState(() => document.title);
  useEffect(() => () => void (document.title = pageTitle), [pageTitle]);
  return (
    <Radix.Root open>
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 z-60 overflow-y-auto bg-canvas">
          <Radix.Content aria-describedby={undefined} className="outline-none">
            <Radix.Title className="sr-only">Your session has ended</Radix.Title>
            <SignIn hasOwner description="Your session has ended. Your page is as you left it." />
          </Radix.Content>
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  );
}
