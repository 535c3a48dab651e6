export { MAX_JSON_DEPTH } from "@patchbay/json";

export const MAX_REQUEST_BYTES = 2 * 1024 * 1024;
export const MAX_RESPONSE_BYTES = 1024 * 1024;
export const MAX_USERDATA_BYTES = 256 * 1024;
export const MAX_TRACED_BODY_BYTES = 64 * 1024;
export const MAX_LLM_RESPONSE_BYTES = 32 * 1024;
export const MAX_SECRET_LENGTH = 8 * 1024;
export const MAX_OPERATIONS = 200;
export const MAX_BRANCH_DEPTH = 16;
export const MAX_RUN_SECONDS = 150;
export const MAX_HANDOFFS = 25;
export const MAX_UPLOAD_BYTES = 20 * 1024 * 1024;
export const MAX_RECIPIENTS = 100_000;
export const MAX_TESTS_PER_TOOL = 100;
export const MAX_IMPORTED_OPERATIONS = 100;
export const RUNS_IN_CALL = 50;
