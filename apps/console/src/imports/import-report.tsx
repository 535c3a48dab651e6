import type { ImportResult } from "@patchbay/definitions";
import Link from "next/link";
import type { ReactNode } from "react";
import { countOf } from "../lib/format.ts";
import { routes } from "../lib/routes.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Notice } from "../ui/notice.tsx";

export function ImportReport({
  result: { tools, secrets, skipped },
  onClose,
}: {
  result: ImportResult;
  onClose: () => void;
}): ReactNode {
  return (
    <Dialog
      wide
      title={`Created ${countOf(tools.length, "draft")}`}
      footer={<Button onClick={onClose}>Done</Button>}
      onClose={onClose}
    >
      {tools.map(({ id, name, notes }) => (
        <div key={id} className="wrap-anywhere">
          <Link className="link font-medium" href={routes.tool(id)}>
            {name}
          </Link>
          {notes.map((note, index) => (
            <p key={index} className="text-xs text-muted">
              {note}
            </p>
          ))}
        </div>
      ))}
      {skipped.map(({ key, reason }) => (
        <Notice key={key} tone="warning" title={`Skipped ${key}`}>
          {reason}
        </Notice>
      ))}
      {secrets.map(({ name, allowed_hosts, stored, reused }) => (
        <Notice key={name} tone={stored ? "success" : "warning"}>
          {reused
            ? "Uses the existing secret"
            : stored
              ? "Stored the secret"
              : "An admin must create the secret"}{" "}
          <code>{name}</code>, for {allowed_hosts.join(", ")}.
        </Notice>
      ))}
    </Dialog>
  );
}
