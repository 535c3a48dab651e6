import { LoaderCircle, type LucideIcon } from "lucide-react";
import Link from "next/link";
import type { ComponentProps, ReactNode } from "react";
import { cn } from "./cn.ts";
import { Tooltip } from "./tooltip.tsx";

const VARIANTS = {
  primary: "bg-accent-solid text-on-solid shadow-control hover:brightness-105",
  secondary: "border border-line-strong bg-raised shadow-control hover:bg-hover",
  ghost: "text-muted hover:bg-hover hover:text-ink",
  danger: "bg-danger-solid text-on-solid shadow-control hover:brightness-105",
};
const SIZES = { sm: "h-7 px-2 text-xs [&_svg]:size-3.5", md: "h-8 px-3" };

interface Look {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof SIZES;
  icon?: LucideIcon;
  className?: string;
}

function classesOf({ variant = "secondary", size = "md", className }: Look): string {
  return cn(
    "inline-flex shrink-0 items-center justify-center gap-1.5 rounded-md font-medium whitespace-nowrap transition-colors disabled:pointer-events-none disabled:opacity-50",
    VARIANTS[variant],
    SIZES[size],
    className,
  );
}

export type ButtonProps = ComponentProps<"button"> & Look & { busy?: boolean };

export function Button({
  variant,
  size,
  icon: Icon,
  busy,
  className,
  disabled,
  children,
  ...props
}: ButtonProps): ReactNode {
  return (
    <button
      type="button"
      className={classesOf({ variant, size, className })}
      disabled={disabled || busy}
      {...props}
    >
      {busy ? <LoaderCircle className="animate-spin" /> : Icon && <Icon />}
      {children}
    </button>
  );
}

export function ButtonLink({
  variant,
  size,
  icon: Icon,
  className,
  children,
  ...props
}: ComponentProps<typeof Link> & Look): ReactNode {
  return (
    <Link prefetch={false} className={classesOf({ variant, size, className })} {...props}>
      {Icon && <Icon />}
      {children}
    </Link>
  );
}

/** `label` is both its accessible name and its tooltip. */
export function IconButton({
  label,
  className,
  ...props
}: ButtonProps & { icon: LucideIcon; label: string }): ReactNode {
  return (
    <Tooltip content={label}>
      <Button
        variant="ghost"
        size="sm"
        aria-label={label}
        className={cn("aspect-square px-0", className)}
        {...props}
      />
    </Tooltip>
  );
}
