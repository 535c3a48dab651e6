import type { CallsContext } from "@patchbay/calls";

export interface ChannelsContext extends CallsContext {
  /** Where browsers and carriers reach this server, with no trailing slash. Known once it listens. */
  publicUrl(): string;
  /** How long a web call waits for its page to come back. 20 seconds by default. */
  resumeWindowMs?: number;
}
