import type { ReactNode } from "react";
import { client } from "../api/api.ts";
import { ChangeDialog } from "./change-dialog.tsx";
import { useAgentMoves } from "./use-agent-moves.tsx";

interface RollbackProps {
  id: string;
  version: number;
  onClose: () => void;
}

function RollBackTool({ id, version, onClose }: RollbackProps): ReactNode {
  const moves = useAgentMoves(id, version);
  return (
    <ChangeDialog
      title={`Make version ${version} live?`}
      description="The draft stays as it is."
      submitLabel="Make live"
      changes={moves.changes && [{ action: "tools.rollback", id, version }, ...moves.changes]}
      action={() => client.tools.rollback.mutate({ id, version }).then(moves.move)}
      onClose={onClose}
    >
      {moves.choices}
    </ChangeDialog>
  );
}

function RollBackAgent({ id, version, onClose }: RollbackProps): ReactNode {
  return (
    <ChangeDialog
      title={`Make version ${version} live?`}
      description="New calls get it, with the versions of its tools that it had. The draft stays as it is."
      submitLabel="Make live"
      changes={[{ action: "agents.rollback", id, version }]}
      action={() => client.agents.rollback.mutate({ id, version })}
      onClose={onClose}
    />
  );
}

export const ROLLBACK_DIALOGS = { tool: RollBackTool, agent: RollBackAgent };
