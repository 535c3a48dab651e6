import type { Finding, Findings } from "@patchbay/definitions";
import { CircleAlert, Eraser, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { countOf } from "../lib/format.ts";
import { Button } from "../ui/button.tsx";
import { Menu, MenuItem, MenuSeparator } from "../ui/menu.tsx";
import { describePath } from "./describe-path.ts";

/** Every finding, each leading to its field. */
export function ProblemsMenu({
  findings: { errors, warnings },
  onReveal,
  onDiscard,
}: {
  findings: Findings;
  onReveal: (finding: Finding) => void;
  /** Given if there is unfinished text. */
  onDiscard?: () => void;
}): ReactNode {
  if (errors.length + warnings.length === 0) return null;
  const trigger =
    errors.length > 0 ? (
      <Button variant="ghost" size="sm" icon={CircleAlert} className="text-danger">
        {countOf(errors.length, "error")}
      </Button>
    ) : (
      <Button variant="ghost" size="sm" icon={TriangleAlert} className="text-warning">
        {countOf(warnings.length, "warning")}
      </Button>
    );
  return (
    <Menu trigger={trigger}>
      {[...errors, ...warnings].map((finding, index) => (
        <MenuItem
          key={index}
          icon={index < errors.length ? CircleAlert : TriangleAlert}
          onSelect={() => onReveal(finding)}
        >
          {finding.message}
          <span className="block text-xs text-muted">{describePath(finding.path)}</span>
        </MenuItem>
      ))}
      {onDiscard && (
        <>
          <MenuSeparator />
          <MenuItem icon={Eraser} onSelect={onDiscard}>
            Discard the unfinished text
          </MenuItem>
        </>
      )}
    </Menu>
  );
}
