-- Prisma writes a time without its offset. Before sessions were set to UTC, a PostgreSQL in another zone stored it as local.
DO $$
DECLARE
  zone text := (SELECT reset_val FROM pg_settings WHERE name = 'TimeZone');
  written record;
BEGIN
  FOR written IN
    SELECT table_name, column_name FROM information_schema.columns
    WHERE table_schema = current_schema() AND data_type = 'timestamp with time zone'
      AND table_name IN ('workspaces', 'api_keys', 'secrets', 'users', 'accounts', 'sessions', 'verifications', 'members', 'invitations')
      -- SQL wrote these two.
      AND column_name NOT IN ('traces_pruned_to', 'transcripts_pruned_to')
  LOOP
    EXECUTE format('UPDATE %I SET %2$I = (%2$I AT TIME ZONE $1) AT TIME ZONE ''UTC''', written.table_name, written.column_name)
    USING zone;
  END LOOP;
END $$;
