-- DropIndex
DROP INDEX "runs_not_ok_idx";

-- AlterTable
ALTER TABLE "calls" ADD COLUMN     "model_failed" BOOLEAN NOT NULL DEFAULT false;

-- CreateTable
CREATE TABLE "call_handoffs" (
    "call_id" TEXT NOT NULL,
    "agent_id" TEXT NOT NULL,

    CONSTRAINT "call_handoffs_pkey" PRIMARY KEY ("call_id","agent_id")
);

-- CreateIndex
CREATE INDEX "call_handoffs_agent_id_call_id_idx" ON "call_handoffs"("agent_id", "call_id");

-- CreateIndex
CREATE INDEX "calls_model_failed_idx" ON "calls"("workspace_id", "id", "created_at") WHERE (model_failed);

-- CreateIndex
CREATE INDEX "runs_not_ok_idx" ON "runs"("workspace_id", "tool_id", "id") WHERE (ok IS FALSE OR (ok IS NULL AND running_digest IS NULL));

-- CreateIndex
CREATE INDEX "contacts_identified_idx" ON "contacts"("workspace_id", "id", "contact_key") WHERE (contact_key !~ '^anonymous_[0-9a-f]{32}$');

-- PostgreSQL's JSON operators refuse a NUL or a lone surrogate anywhere in the text.
CREATE FUNCTION readable_json(stored json) RETURNS json LANGUAGE sql
AS $$ SELECT regexp_replace(stored::text, '\\u(0000|d[89a-f][0-9a-f]{2})', '\\ufffd', 'g')::json $$;

-- The transcript names every target. Where it is gone, the last holder and the runs of an agent's `handoffs` remain.
WITH handed AS (SELECT id, assignment FROM calls WHERE handoffs > 0), told AS (
  SELECT call_id, readable_json(item) ->> 'agent_id' AS agent_id FROM call_items JOIN handed ON handed.id = call_id
  WHERE item::text LIKE '%"type":"handoff"%' AND readable_json(item) ->> 'type' = 'handoff'
)
INSERT INTO call_handoffs (call_id, agent_id)
SELECT * FROM (
  SELECT * FROM told
  UNION SELECT id, readable_json(assignment) #>> '{agent,id}' FROM handed
  UNION SELECT call_id, tool_id FROM runs JOIN handed ON handed.id = call_id
    WHERE tool_version IS NULL AND ok AND NOT EXISTS (SELECT FROM told WHERE told.call_id = handed.id)
) AS found WHERE agent_id IS NOT NULL;

UPDATE calls SET model_failed = true WHERE id IN (
  SELECT call_id FROM call_items WHERE CASE WHEN item::text LIKE '%"type":"error"%' THEN
    readable_json(item) ->> 'message'
      ~ '^(The model( failed|''s reply was empty| went past)|The handoff has no summary|Speech-to-text failed|Text-to-speech failed)'
  END
);

DROP FUNCTION readable_json;
