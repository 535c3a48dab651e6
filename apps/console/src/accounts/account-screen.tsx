import { MAX_PASSWORD_LENGTH, MIN_PASSWORD_LENGTH } from "@patchbay/definitions";
import type { ComponentProps, ReactNode } from "react";
import { issuesOf } from "../api/errors.ts";
import { readForm } from "../lib/read-form.ts";
import { Button, ButtonLink } from "../ui/button.tsx";
import { Field } from "../ui/field.tsx";
import { Input } from "../ui/input.tsx";
import { Logo } from "../ui/logo.tsx";
import { Notice } from "../ui/notice.tsx";
import { useDocumentTitle } from "../ui/page.tsx";

/** The frame of each page that is seen before signing in. */
export function AccountScreen({
  title,
  description,
  children,
}: {
  title: string;
  description?: ReactNode;
  children?: ReactNode;
}): ReactNode {
  useDocumentTitle(title);
  return (
    <main className="mx-auto flex max-w-sm flex-col items-center px-4 pt-[14vh] pb-8">
      <Logo size={36} />
      <h1 className="mt-4 text-center text-lg font-semibold tracking-tight wrap-anywhere">{title}</h1>
      {description && <p className="mt-1 text-center wrap-anywhere text-muted">{description}</p>}
      <div className="mt-6 flex w-full flex-col gap-4">{children}</div>
    </main>
  );
}

interface AccountFormProps {
  submitLabel: string;
  status: { isPending: boolean; error: { message: string } | null };
  onSubmit: (fields: Record<"name" | "email" | "password", string>) => void;
  children: ReactNode;
}

export function AccountForm({ submitLabel, status, onSubmit, children }: AccountFormProps): ReactNode {
  return (
    <form
      className="flex flex-col gap-4 rounded-xl border bg-surface p-5 shadow-control"
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit(readForm(event.currentTarget));
      }}
    >
      {children}
      {status.error && (
        <Notice tone="danger">{issuesOf(status.error)[0]?.message ?? status.error.message}</Notice>
      )}
      <Button type="submit" variant="primary" className="h-9" busy={status.isPending}>
        {submitLabel}
      </Button>
    </form>
  );
}

export function EmailField(props: ComponentProps<"input">): ReactNode {
  return (
    <Field label="Email">
      <Input name="email" type="email" autoComplete="username" required {...props} />
    </Field>
  );
}

export function NameField(): ReactNode {
  return (
    <Field label="Your name">
      <Input name="name" autoComplete="name" required autoFocus maxLength={128} />
    </Field>
  );
}

export function PasswordField({
  isNew,
  label = "Password",
  ...props
}: ComponentProps<typeof Input> & { isNew?: boolean; label?: string }): ReactNode {
  return (
    <Field label={label} hint={isNew && `${MIN_PASSWORD_LENGTH} to ${MAX_PASSWORD_LENGTH} characters.`}>
      <Input
        name="password"
        type="password"
        required
        autoComplete={isNew ? "new-password" : "current-password"}
        minLength={isNew ? MIN_PASSWORD_LENGTH : 1}
        {...props}
      />
    </Field>
  );
}

export function DeadLink({ error }: { error: { message: string } }): ReactNode {
  return (
    <AccountScreen title="This link does not work" description={error.message}>
      <ButtonLink href="/">Go to sign-in</ButtonLink>
    </AccountScreen>
  );
}
