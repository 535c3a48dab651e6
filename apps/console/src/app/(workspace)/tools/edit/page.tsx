"use client";

import type { Tool } from "@patchbay/definitions";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { api } from "../../../../api/api.ts";
import { TOOL } from "../../../../drafts/draft-kinds.ts";
import { DraftLoader } from "../../../../drafts/draft-loader.tsx";
import { useQueryString } from "../../../../lib/use-query-string.ts";
import { ToolEditor } from "../../../../tools/tool-editor.tsx";

export default function ToolPage(): ReactNode {
  const [{ id = "" }] = useQueryString();
  return (
    <DraftLoader kind={TOOL} id={id} query={useQuery(api.tools.get.queryOptions({ id }))}>
      {(tool: Tool) => <ToolEditor key={tool.id} tool={tool} />}
    </DraftLoader>
  );
}
