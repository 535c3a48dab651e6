import { useMutation } from "@tanstack/react-query";
import { KeyRound, LogOut, Monitor, Moon, Sun } from "lucide-react";
import { useState, type ReactNode } from "react";
import { PasswordField } from "../accounts/account-screen.tsx";
import { signOut } from "../accounts/sign-out.ts";
import { api } from "../api/api.ts";
import { humanize } from "../lib/format.ts";
import { Button } from "../ui/button.tsx";
import { FormDialog } from "../ui/dialog.tsx";
import { Menu, MenuItem, MenuLabel } from "../ui/menu.tsx";
import { toast } from "../ui/toast.tsx";
import { useSession } from "./session.tsx";
import { applyTheme, currentTheme, type Theme } from "./theme.ts";

export function AccountMenu(): ReactNode {
  const { person, workspace } = useSession();
  const [changing, setChanging] = useState(false);
  const trigger = (
    <button
      type="button"
      className="flex h-9 min-w-0 flex-1 items-center gap-2 rounded-md px-1.5 font-medium hover:bg-hover"
    >
      <span
        aria-hidden
        className="grid size-5.5 shrink-0 place-items-center rounded-full bg-accent-soft text-xs text-accent uppercase"
      >
        {Array.from(person.name)[0]}
      </span>
      <span className="truncate">{person.name}</span>
    </button>
  );
  return (
    <div className="flex items-center gap-1">
      <Menu trigger={trigger} align="start" className="w-56">
        <MenuLabel>
          {person.email} · {workspace.role}
        </MenuLabel>
        <MenuItem icon={KeyRound} onSelect={() => setChanging(true)}>
          Change password
        </MenuItem>
        <MenuItem icon={LogOut} onSelect={() => void signOut()}>
          Sign out
        </MenuItem>
      </Menu>
      <ThemeMenu />
      {changing && <ChangePassword onClose={() => setChanging(false)} />}
    </div>
  );
}

const THEME_ICONS = { system: Monitor, light: Sun, dark: Moon };

function ThemeMenu(): ReactNode {
  const [chosen, setChosen] = useState(currentTheme);
  function choose(theme: Theme): void {
    applyTheme(theme);
    setChosen(theme);
  }
  return (
    <Menu
      trigger={<Button variant="ghost" icon={THEME_ICONS[chosen]} aria-label="Theme" className="w-8 px-0" />}
    >
      {(Object.keys(THEME_ICONS) as Theme[]).map((theme) => (
        <MenuItem
          key={theme}
          icon={THEME_ICONS[theme]}
          checked={theme === chosen}
          onSelect={() => choose(theme)}
        >
          {humanize(theme)}
        </MenuItem>
      ))}
    </Menu>
  );
}

function ChangePassword({ onClose }: { onClose: () => void }): ReactNode {
  const [current, setCurrent] = useState("");
  const [next, setNext] = useState("");
  const change = useMutation(
    api.account.changePassword.mutationOptions({
      meta: { showsError: true },
      onSuccess() {
        toast.success("Password changed");
        onClose();
      },
    }),
  );
  return (
    <FormDialog
      title="Change password"
      description="You will be signed out everywhere else."
      submitLabel="Change password"
      status={change}
      onSubmit={() => change.mutate({ current_password: current, new_password: next })}
      onClose={onClose}
    >
      <PasswordField label="Current password" value={current} onValueChange={setCurrent} />
      <PasswordField isNew label="New password" value={next} onValueChange={setNext} />
    </FormDialog>
  );
}
