import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { javascript } from "@codemirror/lang-javascript";
import { json } from "@codemirror/lang-json";
import { bracketMatching, HighlightStyle, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { EditorState, Transaction } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { useEffect, useEffectEvent, useRef, type ReactNode } from "react";
import { styleNonce } from "../lib/style-nonce.ts";
import { useSession } from "../shell/session.tsx";

export interface CodeEditorProps {
  label: string;
  language: "json" | "typescript";
  value: string;
  onValueChange: (value: string) => void;
}

const look = [
  EditorView.theme({
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": { fontFamily: "var(--font-mono)", lineHeight: "1.25rem" },
    ".cm-content": { caretColor: "var(--color-ink)", minHeight: "7rem" },
    ".cm-gutters": { background: "none", border: "none", color: "var(--color-muted)", paddingLeft: "4px" },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: [tags.keyword, tags.number, tags.bool, tags.null], class: "text-accent" },
      { tag: tags.string, class: "text-success" },
      { tag: tags.comment, class: "text-muted" },
    ]),
  ),
];

/** Typing over coloured text, Chromium would keep its colour in an inline style, which the page's policy refuses. */
const replaceSelection = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    const { state } = view;
    if (inputType !== "insertText" || data === null || state.selection.main.empty || state.readOnly)
      return false;
    view.dispatch(state.update(state.replaceSelection(data), { userEvent: "input.type" }));
    return true;
  },
});

export function CodeMirror({ label, language, value, onValueChange }: CodeEditorProps): ReactNode {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(undefined);
  const isReadOnly = !useSession().can("editor");
  const report = useEffectEvent((text: string) => text !== value && onValueChange(text));
  const initial = useEffectEvent(() => value);

  useEffect(() => {
    view.current = new EditorView({
      parent: parent.current ?? undefined,
      doc: initial(),
      extensions: [
        EditorView.cspNonce.of(styleNonce()),
        EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
        EditorView.lineWrapping,
        EditorView.updateListener.of(({ docChanged, state }) => docChanged && report(state.doc.toString())),
        EditorState.readOnly.of(isReadOnly),
        language === "json" ? json() : javascript({ typescript: true }),
        [lineNumbers(), history(), indentOnInput(), bracketMatching(), replaceSelection, look],
        keymap.of([...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"), ...historyKeymap]),
      ],
    });
    return () => view.current?.destroy();
  }, [label, language, isReadOnly]);

  useEffect(() => {
    const doc = view.current?.state.doc;
    if (!doc || doc.toString() === value) return;
    view.current?.dispatch({
      changes: { from: 0, to: doc.length, insert: value },
      annotations: Transaction.addToHistory.of(false),
      filter: false,
    });
  }, [value]);

  return (
    <div
      ref={parent}
      className="rounded-md border border-line-strong bg-sunken text-xs -outline-offset-1 outline-accent focus-within:outline-2 max-sm:text-base"
    />
  );
}
