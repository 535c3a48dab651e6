import type { OperationKind, OperationOf } from "@patchbay/definitions";
import type { Cursor } from "../../forms/cursor.ts";

export interface ConfigProps<Kind extends OperationKind> {
  of: Cursor<OperationOf<Kind>["config"]>;
}
