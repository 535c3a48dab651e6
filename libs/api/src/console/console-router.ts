import type { AnyTRPCRouter } from "@trpc/server";
import type { AppRouter } from "../router.ts";
import { mergeRouters, router } from "../trpc.ts";
import { accountRouter } from "./account.ts";
import { invitationsRouter, membersRouter } from "./members.ts";

const peopleRouter = router({
  account: accountRouter,
  members: membersRouter,
  invitations: invitationsRouter,
});

/** What `/trpc` serves: the API, and the procedures about people, which have no REST address. */
export type ConsoleRouter = ReturnType<typeof mergeRouters<[AppRouter, typeof peopleRouter]>>;

export function withPeople(apiRouter: AnyTRPCRouter): AnyTRPCRouter {
  return mergeRouters(apiRouter, peopleRouter);
}
