import type { Finding, Findings } from "@patchbay/definitions";
import { CircleAlert, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { countOf } from "../lib/format.ts";
import { Button } from "../ui/button.tsx";
import { Menu, MenuItem } from "../ui/menu.tsx";

/** Every finding, each leading to its field. */
export function ProblemsMenu({
  findings: { errors, warnings },
  onReveal,
}: {
  findings: Findings;
  onReveal: (finding: Finding) => void;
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
          <code className="block text-xs text-muted">{finding.path}</code>
        </MenuItem>
      ))}
    </Menu>
  );
}
