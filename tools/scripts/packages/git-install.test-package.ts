import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { Consumer, root } from "./consumer.test-helper.ts";

test("the repository, as last committed, installs from a git URL and runs a call", async () => {
  const consumer = new Consumer();
  onTestFinished(() => consumer.remove());
  const commit = (await consumer.run("git", "-C", root, "rev-parse", "HEAD")).trim();
  await consumer.install(`git+${pathToFileURL(root).href.replace(/\/$/, "")}#${commit}`);

  const { url, key } = await consumer.serve();
  const post = async (path: string, body: object): Promise<{ id: string }> => {
    const headers = { authorization: `Bearer ${key}`, "content-type": "application/json" };
    const response = await fetch(`${url}/v1${path}`, { method: "POST", headers, body: JSON.stringify(body) });
    return (await response.json()) as { id: string };
  };
  const { id } = await post("/calls", { agent_id: "agent_sample", contact_key: "+15555550123" });
  await post(`/calls/${id}/tools/book_appointment`, { arguments: { date: "2027-01-04", time: "09:30" } });
  expect(await post(`/calls/${id}/end`, {})).toMatchObject({
    contact_userdata: { name: "Maya", booking_reference: expect.stringMatching(/^BK-/) },
  });
});
