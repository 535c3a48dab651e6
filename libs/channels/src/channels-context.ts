import type { CallsContext } from "@patchbay/calls";

export interface ChannelsContext extends CallsContext {
  /** Where browsers and carriers reach this server, with no trailing slash. Known once it listens. */
  publicUrl(): string;
}
