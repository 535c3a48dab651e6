import { Bot, Contact, ListTree, Megaphone, Phone, Webhook, Wrench, type LucideIcon } from "lucide-react";
import { useNames } from "../api/use-names.ts";
import { routes } from "../lib/routes.ts";
import { NAV_GROUPS } from "./sections.ts";
import { useSession } from "./session.tsx";

export interface Place {
  label: string;
  /** Tells a tool from an agent or a page of the same name. */
  kind?: string;
  href: string;
  icon: LucideIcon;
}

const MAX_NAMED = 9;
const ICONS = { tool: Wrench, agent: Bot, call: Phone, run: ListTree, batch: Megaphone, webhook: Webhook };
const KINDS = Object.keys(ICONS) as (keyof typeof ICONS)[];

/** `look_up_order` is found by "look up". */
const searchable = (text: string): string => text.toLowerCase().replace(/[\s_-]+/g, " ");

/** Where `text` may lead: to what has it in its name, to the object whose id it is, or to a search of the contacts. */
export function usePlaces(text: string): Place[] {
  const { can } = useSession();
  const names = { tool: useNames("tools"), agent: useNames("agents") };
  const named = (kind: keyof typeof names): Place[] =>
    Array.from(names[kind] ?? [], ([id, label]) => ({
      label,
      kind,
      href: routes[kind](id),
      icon: ICONS[kind],
    }));

  const idKind = KINDS.find((kind) => new RegExp(`^${kind}_[0-9a-f]{32}$`).test(text));
  if (idKind) return [{ label: `Open this ${idKind}`, href: routes[idKind](text), icon: ICONS[idKind] }];

  const pages = NAV_GROUPS.flatMap(({ sections }) => sections).filter(({ role }) => can(role ?? "viewer"));
  const places = [...pages, ...named("tool"), ...named("agent")]
    .filter(({ label }) => searchable(label).includes(searchable(text)))
    .slice(0, MAX_NAMED);
  const search = {
    label: `Search contacts for “${text}”`,
    href: `/contacts?search=${encodeURIComponent(text)}`,
    icon: Contact,
  };
  return text ? [...places, search] : places;
}
