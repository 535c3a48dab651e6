import type { DraftState, Pin } from "@patchbay/definitions";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useId, useState, type ReactNode } from "react";
import { client } from "../api/api.ts";
import { codeOf, issuesOf } from "../api/errors.ts";
import type { Named } from "../drafts/draft-kinds.ts";
import { FindingList } from "../drafts/finding-list.tsx";
import { requireSaved, type Draft } from "../drafts/use-draft.ts";
import { Group } from "../forms/layout.tsx";
import { FormDialog } from "../ui/dialog.tsx";
import { Field } from "../ui/field.tsx";
import { Input } from "../ui/input.tsx";
import { Notice } from "../ui/notice.tsx";
import { Loading } from "../ui/query-view.tsx";
import { toast } from "../ui/toast.tsx";
import { DiffView } from "./diff-view.tsx";
import { ImpactView } from "./impact-view.tsx";
import type { AgentMoves } from "./use-agent-moves.tsx";
import { useImpact } from "./use-impact.ts";

interface PublishDialogProps<Value extends Named> {
  draft: Draft<Value>;
  /** For a tool: the agents that may go along. */
  moves?: AgentMoves;
  /** Something among the children must be settled first. */
  blocked?: boolean;
  onClose: () => void;
  children?: ReactNode;
}

export function PublishDialog<Value extends Named>({
  draft,
  moves,
  blocked,
  onClose,
  children,
}: PublishDialogProps<Value>): ReactNode {
  const { kind, store } = draft;
  const { id } = draft.resource;
  const [changelog, setChangelog] = useState("");
  const [newerRevision, setNewerRevision] = useState<number>();

  // Read anew only once a click has found it outdated, and published by its revision: what goes live is what was shown.
  const review = useQuery({
    queryKey: ["review", id, useId(), newerRevision],
    staleTime: "static",
    gcTime: 0,
    retry: false,
    async queryFn() {
      await requireSaved(store);
      const [resource, findings] = await Promise.all([
        kind.read(id),
        client[kind.plural].validate.mutate({ id }),
      ]);
      const live =
        resource.published_version === null
          ? undefined
          : await kind.readVersion(id, resource.published_version);
      return { resource, findings, live: live?.definition, next: kind.definitionOf(resource) };
    },
  });

  const publish = useMutation({
    meta: { showsError: true },
    async mutationFn() {
      const revision = review.data?.resource.revision;
      try {
        const { version, unchanged } = await client[kind.plural].publish.mutate({
          id,
          revision,
          changelog: changelog.trim() || undefined,
        });
        toast.success(`Version ${version} is live${unchanged ? " already" : ""}.`);
      } catch (error) {
        if (codeOf(error) !== "CONFLICT") throw error;
        const current = await kind.read(id);
        if (current.revision === revision) throw error;
        setNewerRevision(current.revision);
        return { isPublished: false };
      }
      await moves?.move();
      return { isPublished: true };
    },
    onSuccess: ({ isPublished }) => isPublished && onClose(),
  });

  const { data } = review;
  const isSound = data?.findings.errors.length === 0;
  const isUnchanged = data && !hasChanges(data.resource);
  const impact = useImpact(
    isSound && !isUnchanged
      ? [{ action: `${kind.plural}.publish`, id }, ...(moves?.changes ?? [])]
      : undefined,
  );

  return (
    <FormDialog
      wide={!isUnchanged}
      title={`Publish ${store.value.name}`}
      submitLabel="Publish"
      status={publish}
      disabled={blocked === true || !isSound || isUnchanged || impact.holdsBack}
      onSubmit={publish.mutate}
      onClose={onClose}
    >
      {newerRevision !== undefined && (
        <Notice tone="warning" title="The draft has changed">
          It was edited elsewhere while this was open, so that click published nothing.
          {!isUnchanged && " Look over the changes as they are now, then publish again."}
        </Notice>
      )}
      {isUnchanged ? (
        <Notice title="Nothing to publish">
          The draft is the same as version {data.resource.published_version}.
        </Notice>
      ) : (
        <Field label="What changed" hint="Optional. It is shown in the list of versions.">
          <Input value={changelog} onValueChange={setChangelog} />
        </Field>
      )}
      {review.isPending && <Loading />}
      {review.error && <Notice tone="danger">{review.error.message}</Notice>}
      {data && !isUnchanged && (
        <>
          <FindingList
            findings={{ ...data.findings, errors: [...data.findings.errors, ...issuesOf(publish.error)] }}
          />
          <Group
            label={
              data.live ? `Changes since version ${data.resource.published_version}` : "The first version"
            }
          >
            <DiffView label="Changes" before={data.live} after={data.next} />
          </Group>
          {children}
          {moves?.choices}
          <ImpactView impact={impact} />
        </>
      )}
    </FormDialog>
  );
}

/** An agent also changes by getting newer versions of its tools. */
function hasChanges({ has_unpublished_changes, pins = [] }: DraftState & { pins?: Pin[] }): boolean {
  return has_unpublished_changes || pins.some(({ behind }) => behind);
}
