import { useMutation } from "@tanstack/react-query";
import { Copy, Redo2, Trash2, Undo2 } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import { client } from "../api/api.ts";
import { ChangeDialog } from "../publishing/change-dialog.tsx";
import { IconButton } from "../ui/button.tsx";
import { ActionsMenu, MenuItem } from "../ui/menu.tsx";
import type { Named } from "./draft-kinds.ts";
import { requireSaved, type Draft } from "./use-draft.ts";
import { useUndoKeys } from "./use-undo-keys.ts";

export function DraftActions<Value extends Named>({ draft }: { draft: Draft<Value> }): ReactNode {
  const { kind, resource, store, state } = draft;
  const router = useRouter();
  const [isDeleting, setDeleting] = useState(false);
  useUndoKeys(store);

  const duplicate = useMutation({
    async mutationFn() {
      await requireSaved(store);
      const copy: { id: string } = await client[kind.plural].duplicate.mutate({ id: resource.id });
      return copy;
    },
    onSuccess: ({ id }) => router.push(kind.href(id)),
  });

  async function remove(): Promise<void> {
    await client[kind.plural].delete.mutate({ id: resource.id });
    store.discard();
    router.push(`/${kind.plural}`);
  }

  return (
    <div className="flex items-center">
      <IconButton
        icon={Undo2}
        label="Undo"
        disabled={state.history.past.length === 0 && state.json === undefined}
        onClick={() => store.undo()}
      />
      <IconButton
        icon={Redo2}
        label="Redo"
        disabled={state.history.future.length === 0}
        onClick={() => store.redo()}
      />
      <ActionsMenu label={`Actions for this ${kind.noun}`}>
        <MenuItem icon={Copy} onSelect={() => duplicate.mutate()}>
          Duplicate {kind.noun}
        </MenuItem>
        <MenuItem icon={Trash2} danger onSelect={() => setDeleting(true)}>
          Delete {kind.noun}
        </MenuItem>
      </ActionsMenu>
      {isDeleting && (
        <ChangeDialog
          danger
          title={`Delete ${store.value.name}?`}
          description="Calls under way go on."
          submitLabel="Delete"
          changes={[{ action: `${kind.plural}.delete`, id: resource.id }]}
          action={remove}
          onClose={() => setDeleting(false)}
        />
      )}
    </div>
  );
}
