/** Its jobs are `BatchReference`s, and only say "look at this batch now". Losing or repeating one does no harm. */
export const BATCH_QUEUE = "advance-batch";
