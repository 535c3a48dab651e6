import { client } from "../api/api.ts";
import { toast } from "../ui/toast.tsx";

export function signOut(): Promise<void> {
  return client.account.signOut.mutate().then(
    () => location.assign("/"),
    (error: Error) => toast.error(error.message),
  );
}
