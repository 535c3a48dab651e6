import type { Role } from "@patchbay/definitions";
import {
  Bot,
  ChartColumn,
  Contact,
  Hash,
  KeyRound,
  ListTree,
  LockKeyhole,
  Megaphone,
  Phone,
  Users,
  Webhook,
  Wrench,
  type LucideIcon,
} from "lucide-react";

export interface NavSection {
  label: string;
  href: string;
  icon: LucideIcon;
  /** The least role that sees it. */
  role?: Role;
}

export const NAV_GROUPS: { label?: string; sections: NavSection[] }[] = [
  { sections: [{ label: "Overview", href: "/", icon: ChartColumn }] },
  {
    label: "Build",
    sections: [
      { label: "Tools", href: "/tools", icon: Wrench },
      { label: "Agents", href: "/agents", icon: Bot },
      { label: "Secrets", href: "/secrets", icon: LockKeyhole, role: "editor" },
    ],
  },
  {
    label: "Connect",
    sections: [
      { label: "Phone", href: "/phone", icon: Hash },
      { label: "Batches", href: "/batches", icon: Megaphone },
      { label: "Webhooks", href: "/webhooks", icon: Webhook, role: "admin" },
    ],
  },
  {
    label: "Observe",
    sections: [
      { label: "Calls", href: "/calls", icon: Phone },
      { label: "Runs", href: "/runs", icon: ListTree },
      { label: "Contacts", href: "/contacts", icon: Contact },
    ],
  },
  {
    label: "Workspace",
    sections: [
      { label: "Members", href: "/members", icon: Users },
      { label: "API keys", href: "/keys", icon: KeyRound, role: "admin" },
    ],
  },
];
