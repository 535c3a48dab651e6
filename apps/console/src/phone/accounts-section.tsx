import { secretNameIn, type PhoneAccount } from "@patchbay/definitions";
import { Pencil, Plus, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { client } from "../api/api.ts";
import { useSession } from "../shell/session.tsx";
import { Button, IconButton } from "../ui/button.tsx";
import { actionsColumn } from "../ui/columns.tsx";
import { useConfirm } from "../ui/confirm.tsx";
import { Section } from "../ui/page.tsx";
import { Table, type Column } from "../ui/table.tsx";

const COLUMNS: Column<PhoneAccount>[] = [
  {
    header: "Account SID",
    cell: ({ account_sid }) => <code className="text-xs font-medium">{account_sid}</code>,
  },
  {
    header: "Token's secret",
    secondary: true,
    cell: ({ auth_token }) => <code className="text-xs text-muted">{secretNameIn(auth_token)}</code>,
  },
];

export function AccountsSection({
  accounts,
  onConnect,
}: {
  accounts: PhoneAccount[];
  onConnect: (account?: PhoneAccount) => void;
}): ReactNode {
  const isAdmin = useSession().can("admin");
  const confirm = useConfirm();
  const disconnect = ({ id }: PhoneAccount): void =>
    confirm({
      title: "Disconnect this account?",
      description: "Its numbers stay at Twilio, and no longer answer or place calls here.",
      confirmLabel: "Disconnect",
      danger: true,
      action: () => client.phoneAccounts.delete.mutate({ id }),
    });
  const actions = actionsColumn<PhoneAccount>("w-22", (account) => (
    <span className="flex justify-end">
      <IconButton
        icon={Pencil}
        label={`Change the token of ${account.account_sid}`}
        onClick={() => onConnect(account)}
      />
      <IconButton
        icon={Trash2}
        label={`Disconnect ${account.account_sid}`}
        onClick={() => disconnect(account)}
      />
    </span>
  ));
  return (
    <Section
      title="Twilio accounts"
      actions={
        isAdmin && (
          <Button size="sm" icon={Plus} onClick={() => onConnect()}>
            Connect another
          </Button>
        )
      }
    >
      <Table
        label="Twilio accounts"
        columns={isAdmin ? [...COLUMNS, actions] : COLUMNS}
        rows={accounts}
        rowKey={({ id }) => id}
      />
    </Section>
  );
}
