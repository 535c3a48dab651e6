"use client";

import type { PhoneAccount } from "@patchbay/definitions";
import { Hash, PhoneOutgoing } from "lucide-react";
import { useState, type ReactNode } from "react";
import { useAll } from "../api/use-all.ts";
import { useSession } from "../shell/session.tsx";
import { Button } from "../ui/button.tsx";
import { Page } from "../ui/page.tsx";
import { EmptyState, QueryView } from "../ui/query-view.tsx";
import { AccountDialog } from "./account-dialog.tsx";
import { AccountsSection } from "./accounts-section.tsx";
import { DialDialog } from "./dial-dialog.tsx";
import { NumbersSection } from "./numbers-section.tsx";
import { PublicUrlNotice } from "./public-url-notice.tsx";

export function PhonePage(): ReactNode {
  const { can } = useSession();
  const numbers = useAll("numbers").data ?? [];
  const [connecting, setConnecting] = useState<{ account?: PhoneAccount }>();
  const [isDialling, setDialling] = useState(false);
  return (
    <Page
      title="Phone"
      actions={
        can("editor") &&
        numbers.length > 0 && (
          <Button size="sm" variant="primary" icon={PhoneOutgoing} onClick={() => setDialling(true)}>
            Place a call
          </Button>
        )
      }
    >
      <PublicUrlNotice who="Twilio" />
      <QueryView query={useAll("phoneAccounts")}>
        {(accounts) =>
          accounts.length === 0 ? (
            <EmptyState
              icon={Hash}
              title="No Twilio account yet"
              action={
                can("admin") && (
                  <Button variant="primary" onClick={() => setConnecting({})}>
                    Connect Twilio
                  </Button>
                )
              }
            >
              Once an admin connects one, agents can answer its numbers and place calls from them.
            </EmptyState>
          ) : (
            <>
              <NumbersSection accounts={accounts} />
              <AccountsSection accounts={accounts} onConnect={(account) => setConnecting({ account })} />
            </>
          )
        }
      </QueryView>
      {connecting && <AccountDialog account={connecting.account} onClose={() => setConnecting(undefined)} />}
      {isDialling && <DialDialog numbers={numbers} onClose={() => setDialling(false)} />}
    </Page>
  );
}
