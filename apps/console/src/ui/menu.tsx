import { Check, Ellipsis, type LucideIcon } from "lucide-react";
import { DropdownMenu as Radix } from "radix-ui";
import type { ComponentProps, ReactElement, ReactNode } from "react";
import { Button } from "./button.tsx";
import { cn } from "./cn.ts";

export function Menu({
  trigger,
  defaultOpen,
  className,
  ...props
}: ComponentProps<typeof Radix.Content> & { trigger: ReactElement; defaultOpen?: boolean }): ReactNode {
  return (
    <Radix.Root modal={false} defaultOpen={defaultOpen}>
      <Radix.Trigger asChild>{trigger}</Radix.Trigger>
      <Radix.Portal>
        <Radix.Content
          align="end"
          sideOffset={4}
          collisionPadding={8}
          className={cn(
            "z-50 max-h-(--radix-dropdown-menu-content-available-height) max-w-80 min-w-44 overflow-y-auto rounded-lg border bg-raised p-1 shadow-overlay outline-none",
            className,
          )}
          {...props}
        />
      </Radix.Portal>
    </Radix.Root>
  );
}

/** The "…" of a row or a page. */
export function ActionsMenu({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <Menu
      trigger={<Button variant="ghost" size="sm" icon={Ellipsis} aria-label={label} className="w-7 px-0" />}
    >
      {children}
    </Menu>
  );
}

interface MenuItemProps extends Omit<ComponentProps<typeof Radix.Item>, "className"> {
  icon?: LucideIcon;
  danger?: boolean;
  /** Makes it one of several choices. */
  checked?: boolean;
}

export function MenuItem({ icon: Icon, danger, checked, children, ...props }: MenuItemProps): ReactNode {
  return (
    <Radix.Item
      {...(checked !== undefined && { role: "menuitemradio", "aria-checked": checked })}
      className={cn(
        "flex min-h-7.5 cursor-pointer items-center gap-2 rounded-md px-2 py-1 outline-none data-disabled:opacity-50 data-highlighted:bg-hover",
        danger && "text-danger",
      )}
      {...props}
    >
      {Icon && <Icon className={cn(!danger && "text-muted")} />}
      <span className="min-w-0 flex-1 wrap-anywhere">{children}</span>
      {checked && <Check className="text-accent" />}
    </Radix.Item>
  );
}

export function MenuLabel({ children }: { children: ReactNode }): ReactNode {
  return <Radix.Label className="truncate px-2 py-1 text-xs text-muted">{children}</Radix.Label>;
}

export function MenuSeparator(): ReactNode {
  return <Radix.Separator className="-mx-1 my-1 h-px bg-line" />;
}
