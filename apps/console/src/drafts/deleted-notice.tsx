import type { DraftState } from "@patchbay/definitions";
import { useMutation } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { codeOf } from "../api/errors.ts";
import { useSession } from "../shell/session.tsx";
import { Button } from "../ui/button.tsx";
import { Notice } from "../ui/notice.tsx";
import type { DraftKind, Named } from "./draft-kinds.ts";
import { BrowserShelf, type Unsaved } from "./draft-shelf.ts";

interface DeletedNoticeProps<Value extends Named> {
  kind: DraftKind<Value>;
  unsaved: Unsaved<Value>;
  /** The work is somewhere else now, or is not wanted. */
  onSettled: () => void;
}

export function DeletedNotice<Value extends Named>({
  kind,
  unsaved,
  onSettled,
}: DeletedNoticeProps<Value>): ReactNode {
  const { person } = useSession();
  const router = useRouter();
  const restore = useMutation({
    // The work may be half typed, which the server would refuse. So it reaches the new draft's editor by the shelf.
    async mutationFn() {
      const created = await createUnderFreeName(kind, unsaved.base.value);
      const base = { value: kind.definitionOf(created), revision: created.revision };
      const isRenamed = unsaved.value.name !== unsaved.base.value.name;
      const value = isRenamed ? unsaved.value : { ...unsaved.value, name: created.name };
      if (!new BrowserShelf(person.id, created.id).keep({ ...unsaved, value, base, unanswered: [] }))
        throw new Error(`${created.name} was created without your changes: this browser's storage is full.`);
      onSettled();
      router.push(kind.href(created.id));
    },
  });
  return (
    <Notice tone="warning" title={`This ${kind.noun} was deleted`}>
      <p>This browser still has your draft of {unsaved.base.value.name}.</p>
      <div className="my-1.5 flex flex-wrap gap-2 text-ink">
        <Button size="sm" busy={restore.isPending} onClick={() => restore.mutate()}>
          Restore as a new {kind.noun}
        </Button>
        <Button
          size="sm"
          onClick={() => {
            onSettled();
            router.push(`/${kind.plural}`);
          }}
        >
          Discard it
        </Button>
      </div>
    </Notice>
  );
}

async function createUnderFreeName<Value extends Named>(
  kind: DraftKind<Value>,
  value: Value,
): Promise<DraftState & Value> {
  for (let count = 1; ; count++) {
    const name = count === 1 ? value.name : `${value.name.slice(0, 58)}_${count}`;
    try {
      return await kind.read((await kind.create({ ...value, name })).id);
    } catch (error) {
      if (codeOf(error) !== "CONFLICT" || count === 20) throw error;
    }
  }
}
