-- The part of the schema that schema.prisma cannot express. A change here needs a migration written by hand.

CREATE INDEX runs_duration_idx ON runs (tool_id, floor(4 * ln(duration_ms + 1)), id, duration_ms) WHERE duration_ms IS NOT NULL;
