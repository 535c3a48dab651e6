import { lazy, Suspense, type ReactNode } from "react";
import { Loading } from "../ui/query-view.tsx";
import type { CodeEditorProps } from "./code-mirror.tsx";

const CodeMirror = lazy(async () => ({ default: (await import("./code-mirror.tsx")).CodeMirror }));

/** CodeMirror is large, so it is fetched when it is first shown. */
export function CodeEditor(props: CodeEditorProps): ReactNode {
  return (
    <Suspense fallback={<Loading />}>
      <CodeMirror {...props} />
    </Suspense>
  );
}
