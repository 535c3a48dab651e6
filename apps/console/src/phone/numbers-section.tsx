import type { PhoneAccount, PhoneNumber } from "@patchbay/definitions";
import { Hash, Link2, Pencil, Plus, Trash2 } from "lucide-react";
import { useState, type ReactNode } from "react";
import { AgentLink } from "../agents/agent-link.tsx";
import { client } from "../api/api.ts";
import { useAll } from "../api/use-all.ts";
import { Group } from "../forms/layout.tsx";
import { ChangeDialog } from "../publishing/change-dialog.tsx";
import { ProblemsLine } from "../publishing/problems-notice.tsx";
import { useSession } from "../shell/session.tsx";
import { Button, IconButton } from "../ui/button.tsx";
import { actionsColumn } from "../ui/columns.tsx";
import { CopyField } from "../ui/copy-button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Section } from "../ui/page.tsx";
import { EmptyState, QueryView } from "../ui/query-view.tsx";
import { Table, type Column } from "../ui/table.tsx";
import { NumberDialog } from "./number-dialog.tsx";

export function NumbersSection({ accounts }: { accounts: PhoneAccount[] }): ReactNode {
  const canEdit = useSession().can("editor");
  const [editing, setEditing] = useState<{ number?: PhoneNumber }>();
  const [shown, setShown] = useState<PhoneNumber>();
  const [removing, setRemoving] = useState<PhoneNumber>();
  const columns: Column<PhoneNumber>[] = [
    {
      header: "Number",
      className: "max-md:w-35",
      cell: ({ number }) => <span className="font-medium tabular-nums">{number}</span>,
    },
    {
      header: "Answered by",
      className: "py-2",
      cell: ({ id, agent_id }) => (
        <>
          {agent_id ? <AgentLink id={agent_id} /> : <span className="text-muted">Nobody</span>}
          <ProblemsLine id={id} />
        </>
      ),
    },
    actionsColumn("w-28", (row) => (
      <span className="flex justify-end">
        <IconButton icon={Link2} label={`Webhook URLs of ${row.number}`} onClick={() => setShown(row)} />
        {canEdit && (
          <IconButton
            icon={Pencil}
            label={`Edit ${row.number}`}
            onClick={() => setEditing({ number: row })}
          />
        )}
        {canEdit && (
          <IconButton icon={Trash2} label={`Remove ${row.number}`} onClick={() => setRemoving(row)} />
        )}
      </span>
    )),
  ];
  return (
    <Section
      title="Numbers"
      actions={
        canEdit && (
          <Button size="sm" icon={Plus} onClick={() => setEditing({})}>
            Add number
          </Button>
        )
      }
    >
      <QueryView query={useAll("numbers")}>
        {(numbers) =>
          numbers.length === 0 ? (
            <EmptyState icon={Hash} title="No numbers yet">
              Add one of the account's numbers, and choose the agent that answers it.
            </EmptyState>
          ) : (
            <Table label="Numbers" columns={columns} rows={numbers} rowKey={({ id }) => id} />
          )
        }
      </QueryView>
      {editing && (
        <NumberDialog number={editing.number} accounts={accounts} onClose={() => setEditing(undefined)} />
      )}
      {removing && (
        <ChangeDialog
          danger
          title={`Remove ${removing.number}?`}
          description="It stays at Twilio, and no longer answers or places calls here."
          submitLabel="Remove"
          changes={[{ action: "numbers.delete", id: removing.id }]}
          action={() => client.numbers.delete.mutate({ id: removing.id })}
          onClose={() => setRemoving(undefined)}
        />
      )}
      {shown && (
        <Dialog
          title={`Webhook URLs of ${shown.number}`}
          description="For setting up the number at Twilio by hand. Both take HTTP POST."
          onClose={() => setShown(undefined)}
        >
          <Group label="A call comes in">
            <CopyField label="Copy the voice URL" text={shown.voice_url} />
          </Group>
          <Group label="Call status changes">
            <CopyField label="Copy the status URL" text={shown.status_url} />
          </Group>
        </Dialog>
      )}
    </Section>
  );
}
