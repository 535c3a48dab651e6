import {
  cloneElement,
  useState,
  type ComponentProps,
  type KeyboardEvent,
  type ReactElement,
  type ReactNode,
} from "react";
import { Menu } from "../../ui/menu.tsx";

/** A menu listens to every keystroke even while it is shut, and a flow has hundreds. This is a button until it is used. */
export function LazyMenu({
  trigger,
  ...menu
}: ComponentProps<typeof Menu> & { trigger: ReactElement<ComponentProps<"button">> }): ReactNode {
  const [isUsed, setUsed] = useState(false);
  if (isUsed) return <Menu defaultOpen trigger={trigger} {...menu} />;
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== "ArrowDown") return;
    event.preventDefault();
    setUsed(true);
  }
  return cloneElement(trigger, { "aria-haspopup": "menu", onClick: () => setUsed(true), onKeyDown });
}
