import type { PhoneAccount, PhoneNumber } from "@patchbay/definitions";
import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { client } from "../api/api.ts";
import { listAll } from "../api/list-all.ts";

export function useAllNumbers(): UseQueryResult<PhoneNumber[]> {
  return useQuery({
    queryKey: ["all", "numbers"],
    queryFn: () => listAll((page) => client.numbers.list.query(page)),
  });
}

export function useAllAccounts(): UseQueryResult<PhoneAccount[]> {
  return useQuery({
    queryKey: ["all", "phone-accounts"],
    queryFn: () => listAll((page) => client.phoneAccounts.list.query(page)),
  });
}
