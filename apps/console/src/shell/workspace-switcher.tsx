import { useMutation } from "@tanstack/react-query";
import { ChevronsUpDown, Pencil, Plus } from "lucide-react";
import { useState, type ReactNode } from "react";
import { client } from "../api/api.ts";
import { enterWorkspace } from "../api/chosen-workspace.ts";
import { FormDialog } from "../ui/dialog.tsx";
import { Field } from "../ui/field.tsx";
import { Input } from "../ui/input.tsx";
import { Logo } from "../ui/logo.tsx";
import { Menu, MenuItem, MenuLabel, MenuSeparator } from "../ui/menu.tsx";
import { useSession } from "./session.tsx";

export function WorkspaceSwitcher(): ReactNode {
  const { workspace, workspaces, can } = useSession();
  const [dialog, setDialog] = useState<"create" | "rename">();
  const trigger = (
    <button
      type="button"
      className="flex h-8 w-full shrink-0 items-center gap-2 rounded-md px-1.5 font-semibold hover:bg-hover"
    >
      <Logo />
      <span className="truncate">{workspace.name}</span>
      <ChevronsUpDown className="ml-auto size-3.5 text-muted" />
    </button>
  );
  return (
    <>
      <Menu trigger={trigger} align="start" className="w-56">
        <MenuLabel>Workspaces</MenuLabel>
        {workspaces.map(({ id, name }) => (
          <MenuItem
            key={id}
            checked={id === workspace.id}
            onSelect={() => id !== workspace.id && enterWorkspace(id)}
          >
            {name}
          </MenuItem>
        ))}
        {can("admin") && (
          <>
            <MenuSeparator />
            <MenuItem icon={Pencil} onSelect={() => setDialog("rename")}>
              Rename workspace
            </MenuItem>
            <MenuItem icon={Plus} onSelect={() => setDialog("create")}>
              New workspace
            </MenuItem>
          </>
        )}
      </Menu>
      {dialog && (
        <NameDialog
          current={dialog === "rename" ? workspace.name : undefined}
          onClose={() => setDialog(undefined)}
        />
      )}
    </>
  );
}

function NameDialog({ current, onClose }: { current: string | undefined; onClose: () => void }): ReactNode {
  const [name, setName] = useState(current ?? "");
  const isNew = current === undefined;
  const save = useMutation({
    meta: { showsError: true },
    mutationFn: async () =>
      isNew
        ? enterWorkspace((await client.account.createWorkspace.mutate({ name })).id)
        : client.workspace.update.mutate({ name }),
    onSuccess: onClose,
  });
  return (
    <FormDialog
      title={isNew ? "New workspace" : "Rename workspace"}
      description={isNew && "It has its own tools, agents, secrets, contacts and members."}
      submitLabel={isNew ? "Create" : "Rename"}
      status={save}
      onSubmit={save.mutate}
      onClose={onClose}
    >
      <Field label="Name">
        <Input required maxLength={128} value={name} onValueChange={setName} />
      </Field>
    </FormDialog>
  );
}
