export const MIB = 1024 * 1024;

// Of one run.
export const MAX_MEMORY_BYTES = 128 * MIB;
export const MAX_RESULT_BYTES = MIB;
export const MAX_REQUEST_BYTES = MIB;
export const MAX_REQUESTS = 50;
export const MAX_LOG_LINES = 100;
export const MAX_LOG_CHARACTERS = 256 * 1024;

// Of one sandbox.
export const MAX_WORKERS = 16;
export const MAX_WORKERS_PER_OWNER = 8;
export const MAX_SUSPENDED_BYTES = 512 * MIB;
