import { useState, type ReactNode } from "react";
import { DiffView } from "../publishing/diff-view.tsx";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Notice } from "../ui/notice.tsx";
import { Section } from "../ui/page.tsx";
import type { DraftStore } from "./draft-store.ts";
import { mergeDrafts } from "./merge-drafts.ts";

const TITLE = "Someone else changed this draft";

export function ConflictNotice<Value>({
  store,
  theirs,
}: {
  store: DraftStore<Value>;
  theirs: Value;
}): ReactNode {
  // It never opens by itself: it would catch the keystrokes of someone who is typing.
  const [open, setOpen] = useState(false);
  return (
    <Notice tone="warning" title={TITLE}>
      <p>Your changes are kept in this browser, and are not saved until you choose.</p>
      <Button size="sm" className="my-1.5 text-ink" onClick={() => setOpen(true)}>
        Compare and choose
      </Button>
      {open && <ConflictDialog store={store} theirs={theirs} onClose={() => setOpen(false)} />}
    </Notice>
  );
}

function ConflictDialog<Value>({
  store,
  theirs,
  onClose,
}: {
  store: DraftStore<Value>;
  theirs: Value;
  onClose: () => void;
}): ReactNode {
  const base = store.state.base.value;
  const merged = store.state.json === undefined ? mergeDrafts(base, store.value, theirs) : undefined;
  const footer = (
    <>
      <Button onClick={() => store.resolve(theirs)}>Use theirs</Button>
      <Button onClick={() => store.resolve(store.value)}>Overwrite with mine</Button>
      {merged && (
        <Button variant="primary" onClick={() => store.resolve(merged)}>
          Keep both
        </Button>
      )}
    </>
  );
  return (
    <Dialog
      wide
      title={TITLE}
      description={
        merged
          ? "You changed different things, so both can stay."
          : "You changed the same part, so one of you has to give way."
      }
      footer={footer}
      onClose={onClose}
    >
      <Section title="Their changes">
        <DiffView label="Their changes" before={base} after={theirs} />
      </Section>
      <Section title="Your changes">
        <DiffView label="Your changes" before={base} after={store.value} />
      </Section>
    </Dialog>
  );
}
