-- AlterTable
ALTER TABLE "calls" ADD COLUMN     "never_connected" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "runs" ADD COLUMN     "acted_at" TIMESTAMPTZ(3),
ADD COLUMN     "contact_key" TEXT;

-- CreateTable
CREATE TABLE "run_marks" (
    "call_id" TEXT NOT NULL,
    "mark" TEXT NOT NULL,
    "run_id" TEXT NOT NULL,
    "taken_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "run_marks_pkey" PRIMARY KEY ("call_id","mark")
);

-- CreateIndex
CREATE INDEX "runs_workspace_id_contact_key_idx" ON "runs"("workspace_id", "contact_key") WHERE (contact_key IS NOT NULL);

UPDATE calls SET never_connected = true
WHERE status IN ('pending', 'ending') AND channel IN ('web', 'phone') AND stage::text LIKE '%"rendered":null,"handoffs":0,%';

-- A batch has yet to read the outcome of these.
UPDATE calls SET never_connected = true
WHERE id IN (SELECT call_id FROM batch_recipients WHERE status = 'calling')
  AND status = 'ended' AND stage::text LIKE '%"rendered":null,"handoffs":0,%';

-- A call that is open goes on knowing which of its runs acted.
UPDATE runs SET acted_at = created_at
WHERE call_id IN (SELECT id FROM calls WHERE status <> 'ended')
  AND (ok IS NULL OR trace LIKE '%"acted":true,"duration_ms":%,"repeat_of":null,%');

-- A claim's digest also covered keys that reach no request, so the run's own digest stands beside it.
INSERT INTO run_marks (call_id, mark, run_id)
SELECT claim.call_id, unnest(ARRAY[claim.digest, runs.digest]), claim.run_id
FROM once_claims AS claim JOIN runs ON runs.id = claim.run_id WHERE runs.acted_at IS NOT NULL
ON CONFLICT DO NOTHING;

DROP TABLE "once_claims";

-- PostgreSQL's JSON operators refuse a NUL or a lone surrogate anywhere in the text.
UPDATE runs SET contact_key =
  regexp_replace(trace, '\\u(0000|d[89a-f][0-9a-f]{2})', '\\ufffd', 'g')::json #>> '{input,system_vars,contact_key}'
WHERE trigger = 'test' AND trace LIKE '%"contact_key":%';
