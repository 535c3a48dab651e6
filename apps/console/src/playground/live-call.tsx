import type { Call } from "@patchbay/definitions";
import type { UseWebCall } from "@patchbay/sdk/react";
import { useMutation, useQuery } from "@tanstack/react-query";
import { PhoneOff, RotateCcw } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import type { Memory } from "../agents/describe-memory.ts";
import { api } from "../api/api.ts";
import { followWhile } from "../api/refresh-interval.ts";
import type { Cursor } from "../forms/cursor.ts";
import { routes } from "../lib/routes.ts";
import { Badge } from "../ui/badge.tsx";
import { Button, ButtonLink } from "../ui/button.tsx";
import { EmptyState, QueryView } from "../ui/query-view.tsx";
import { BagView } from "./bag-view.tsx";
import { Chat } from "./chat.tsx";
import { HandPicked } from "./hand-picked.tsx";
import { NextCall } from "./next-call.tsx";
import type { PlaygroundCall } from "./playground-call.ts";
import { Talk } from "./talk.tsx";

const REFRESH_MS = 1000;

/** A page's socket carries no runs, and after a reload nothing streams the turn or the run that is under way. */
function goesOnUnseen({ channel, status, turn_running, runs }: Call): boolean {
  return (
    turn_running || runs.some((run) => run.status === "running") || (channel === "web" && status !== "ended")
  );
}

interface LiveCallProps {
  started: PlaygroundCall;
  /** Of a call with no model. */
  greeting: string;
  /** If this page has joined the call by voice. */
  web: UseWebCall | undefined;
  isOutdated: boolean;
  memory: Cursor<Memory>;
  onLeave: () => void;
}

export function LiveCall({ started, greeting, web, isOutdated, memory, onLeave }: LiveCallProps): ReactNode {
  const { id, byHand } = started;
  const query = useQuery(
    api.calls.get.queryOptions(
      { id },
      {
        refetchInterval: followWhile(goesOnUnseen, REFRESH_MS),
      },
    ),
  );
  const end = useMutation(api.calls.end.mutationOptions());
  const isOver = query.data ? query.data.status === "ended" : query.isError;
  return (
    <>
      <div className="flex flex-wrap items-center gap-2 border-b px-4 py-2.5">
        <h2 className="font-semibold">Playground</h2>
        {isOver ? (
          <Badge>Ended</Badge>
        ) : (
          isOutdated && (
            <Badge tone="warning" title="A call keeps the draft that it started with.">
              Older draft
            </Badge>
          )
        )}
        <ButtonLink variant="ghost" href={routes.call(id)} className="ml-auto">
          Open call
        </ButtonLink>
        {isOver ? (
          <Button icon={RotateCcw} onClick={onLeave}>
            New call
          </Button>
        ) : (
          <Button
            icon={PhoneOff}
            busy={end.isPending}
            onClick={() => {
              web?.call?.leave();
              end.mutate({ id });
            }}
          >
            End call
          </Button>
        )}
      </div>
      <QueryView query={query}>
        {(call) =>
          call.contact_key === null ? (
            <EmptyState title="This caller has been erased" />
          ) : (
            <>
              <BagView userdata={call.userdata} />
              {byHand ? (
                <HandPicked call={call} greeting={greeting} tools={byHand.tools} />
              ) : web ? (
                <Talk call={call} web={web} />
              ) : (
                <Chat call={call} />
              )}
              {isOver && (
                <div className="flex flex-col gap-2 border-t px-4 py-3">
                  <NextCall memory={memory} contactKey={call.contact_key} />
                  <p className="text-muted">
                    The call has ended.{" "}
                    <Link href={routes.contact(call.contact_key)} prefetch={false} className="link underline">
                      See the contact's record
                    </Link>
                  </p>
                </div>
              )}
            </>
          )
        }
      </QueryView>
    </>
  );
}
