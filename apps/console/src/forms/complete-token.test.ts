import { expect, test } from "vitest";
import { completeToken, findOpenToken } from "./complete-token.ts";

/** `|` is the caret. */
function complete(marked, name) {
  const text = marked.replace("|", "");
  const token = findOpenToken(text, marked.indexOf("|"));
  const done = token && completeToken(text, token, name);
  return done && `${done.text.slice(0, done.caret)}|${done.text.slice(done.caret)}`;
}

test.each([
  ["Hi {{|", "args.a", "Hi {{args.a}}|"],
  ["/{{ar|/x/{{vars.b}}", "args.a", "/{{args.a}}|/x/{{vars.b}}"],
  ['{{ ar|gs.old ?? "x"}}!', "args.a", '{{ args.a ?? "x"}}|!'],
  ["{{us|", "userdata.", "{{userdata.|}}"],
  ["{{args.a}}|", "args.a", undefined],
  ["\\{{|", "args.a", undefined],
])("completes %s", (marked, name, expected) => expect(complete(marked, name)).toBe(expected));
