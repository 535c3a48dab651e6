import Link from "next/link";
import type { ReactNode } from "react";
import { useNames } from "../api/use-names.ts";
import { routes } from "../lib/routes.ts";

export function AgentLink({ id }: { id: string }): ReactNode {
  const names = useNames("agents");
  if (!names?.has(id)) return <span className="text-muted">{names && "A deleted agent"}</span>;
  return (
    <Link href={routes.agent(id)} prefetch={false} className="link">
      {names.get(id)}
    </Link>
  );
}
