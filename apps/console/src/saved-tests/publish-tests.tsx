import type { TestReport } from "@patchbay/definitions";
import type { ReactNode } from "react";
import { Group } from "../forms/layout.tsx";
import { Notice } from "../ui/notice.tsx";
import { TestCard } from "./test-card.tsx";

/** What the publish dialog says of a tool's tests. */
export function PublishTests({ toolId, report }: { toolId: string; report: TestReport }): ReactNode {
  const broken = report.results.filter(({ passed }) => !passed);
  if (report.results.length === 0) return null;
  if (broken.length === 0) return <Notice tone="success">Every saved test passes.</Notice>;
  return (
    <Group label="Saved tests that differ" hint="Change the draft, or accept each result that is right.">
      {broken.map((result) => (
        <TestCard key={result.test_id} toolId={toolId} revision={report.revision} result={result} />
      ))}
    </Group>
  );
}
