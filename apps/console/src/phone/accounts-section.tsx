import { secretNameIn, type PhoneAccount } from "@patchbay/definitions";
import { Pencil, Plus, Trash2 } from "lucide-react";
import { useState, type ReactNode } from "react";
import { client } from "../api/api.ts";
import { ChangeDialog } from "../publishing/change-dialog.tsx";
import { ProblemsLine } from "../publishing/problems-notice.tsx";
import { useSession } from "../shell/session.tsx";
import { Button, IconButton } from "../ui/button.tsx";
import { actionsColumn } from "../ui/columns.tsx";
import { Section } from "../ui/page.tsx";
import { Table, type Column } from "../ui/table.tsx";

const COLUMNS: Column<PhoneAccount>[] = [
  {
    header: "Account SID",
    className: "py-2",
    cell: ({ id, account_sid }) => (
      <>
        <code className="text-xs font-medium">{account_sid}</code>
        <ProblemsLine id={id} />
      </>
    ),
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
  const [leaving, setLeaving] = useState<PhoneAccount>();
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
        onClick={() => setLeaving(account)}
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
      {leaving && (
        <ChangeDialog
          danger
          title="Disconnect this account?"
          description="Its numbers stay at Twilio, and no longer answer or place calls here."
          submitLabel="Disconnect"
          changes={[{ action: "phoneAccounts.delete", id: leaving.id }]}
          action={() => client.phoneAccounts.delete.mutate({ id: leaving.id })}
          onClose={() => setLeaving(undefined)}
        />
      )}
    </Section>
  );
}
