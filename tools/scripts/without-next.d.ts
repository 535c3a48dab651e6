// Stands in for `next` outside the console. trpc-to-openapi imports these two types from it, and with them would come
// Next's global declarations, which make NODE_ENV a required part of every environment.
export type NextApiRequest = never;
export type NextApiResponse = never;
