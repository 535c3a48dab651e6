-- Finds the slow runs of a tool. See `search-runs.ts`.
CREATE INDEX runs_duration_idx ON runs (tool_id, floor(4 * ln(duration_ms + 1)), id, duration_ms) WHERE duration_ms IS NOT NULL;

-- Several times quicker than the compression that PostgreSQL defaults to, but not in every build of it.
DO $$ BEGIN
  IF EXISTS (SELECT FROM pg_settings WHERE name = 'default_toast_compression' AND 'lz4' = ANY(enumvals)) THEN
    EXECUTE 'ALTER TABLE runs ALTER trace SET COMPRESSION lz4';
  END IF;
END $$;
