import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import { isWithinHours } from "./calling-hours.ts";
import { readRecipients } from "./read-recipients.ts";

const read = (csv, default_country = "GB") => readRecipients({ csv, default_country });
const ZOE = {
  to: "+447700900123",
  contact_key: "+447700900123",
  userdata: { first_name: "Zoë, Jr", zip: "02138" },
};

test.each([
  'phone,first_name,zip\n+447700900123,"Zoë, Jr",02138\n',
  "\uFEFFPhone Number;First Name;ZIP\r\n07700 900123;Zoë, Jr;02138\r\n;;\r\n",
  'sep=;\nSpring campaign\n\nMOBILE;first name;Zip;\n\'0044 7700 900123;Zoë, Jr;="02138";\n',
  "Number\tFirst-Name\tzip\r 447700900123.0 \tZoë, Jr\t02138\rNumber\tFirst-Name\tzip",
])("%j is the same list", async (csv) => {
  expect(await read(csv)).toEqual({ recipients: [ZOE], problems: [] });
});

test("each bad row is named as a spreadsheet numbers it", async () => {
  const { problems } = await read(
    "phone,name\n\n4.47E+11,a\n,b\n123,c\n07700900123,d,e\n07700900124,f\n+447700900124,f",
  );
  expect(problems.map(({ path, message }) => `${path}: ${message}`)).toEqual([
    expect.stringMatching(/^row 3: .*rounded/),
    expect.stringMatching(/^row 4: .*missing/),
    expect.stringMatching(/^row 5: .*not a phone number/),
    expect.stringMatching(/^row 6: .*no name/),
    expect.stringMatching(/^row 8: This repeats row 7/),
  ]);
  expect((await readRecipients({ csv: "phone\n07700900123" })).problems[0].message).toContain(
    "default_country",
  );
});

test.each([
  ["name\nBo", "Name that column"],
  ["phone,mobile\n1,2", "both 'phone' and 'mobile'"],
  ["phone,Name,name\n1,2,3", "two columns named 'name'"],
  ["phone,name\n1,Zo\uFFFD", "not UTF-8"],
])("%j is refused", async (csv, message) => {
  await expect(read(csv)).rejects.toThrow(message);
});

const FAMILY = "id;name;phone\n1;Al;020 7946 0011\n2;Bo;020 7946 0012\n3;Cy;+442079460011\n";

test("a number that is on the list twice is named, whatever the other cells say", async () => {
  expect((await read(FAMILY)).problems).toMatchObject([
    { path: "row 4", message: expect.stringMatching(/repeats row 2.*allow_repeats/) },
  ]);
  const recipients = ["a", "b"].map((contact_key) => ({ to: "+442079460011", contact_key }));
  expect((await readRecipients({ recipients })).problems).toMatchObject([{ path: "recipients.1" }]);
});

test("allow_repeats lets a shared number through, but not a copy of a row", async () => {
  const csv = `${FAMILY}1;Al;02079460011`;
  expect(await readRecipients({ csv, default_country: "GB", allow_repeats: true })).toMatchObject({
    recipients: { length: 3 },
    problems: [{ path: "row 5", message: expect.stringContaining("in every cell") }],
  });
});

test.each(["1.23457E+11", "1,23457e+11", "1E+15", "\u202A1.23457E+11"])(
  "the key %j was rounded",
  async (key) => {
    expect((await read(`phone;contact_key\n07700900123;${key}`)).problems).toMatchObject([
      { path: "row 2", message: expect.stringMatching(/contact_key .* rounded/) },
    ]);
  },
);

test.each(["12e45", "123456789012", "1.5"])("the key %j is kept", async (contact_key) => {
  expect((await read(`phone;contact_key\n07700900123;${contact_key}`)).recipients).toMatchObject([
    { contact_key },
  ]);
});

test("a key that was saved as a decimal is the same key", async () => {
  expect((await read("phone,contact_key\n07700900123,1042.0")).recipients).toMatchObject([
    { contact_key: "1042" },
  ]);
});

test("direction marks are dropped from numbers and kept in words", async () => {
  const csv = "phone,contact_key,name\n\u202A'+44 7700 900123\u202C,\u200E42\u200F,\u200Fדן\n\u200E,,";
  expect(await read(csv)).toEqual({
    recipients: [{ to: "+447700900123", contact_key: "42", userdata: { name: "\u200Fדן" } }],
    problems: [],
  });
  const given = await readRecipients({ recipients: [{ to: "\u2066+447700900123\u2069" }] });
  expect(given.recipients).toMatchObject([{ to: "+447700900123" }]);
});

test.each([
  ["row 3", 'phone,name\n07700900121,Al\n07700900122,"Bo\n07700900123,Cy'],
  ["row 2", 'phone,name\n07700900121,"Al\n07700900122,Bo\n07700900123,Cy"\n07700900124,Di'],
  ["row 2", 'phone,name\r\n07700900121,"Al\r\n07700900122,"Bo"\r\n'],
  ["row 2", 'name;phone\n"Al;07700900121\n"Bo;07700900122'],
  ["row 2", 'name,phone\n"Al,07700900121\n"Li, Bo",07700900122'],
  ["row 2", 'phone,note\n07700900121,"\n07700900122,"\n'],
  ["row 1", 'phone,"name\n07700900121,Al"\n07700900122,Bo'],
  ["row 3", `phone,name\n07700900121,Al\n07700900122,"Bo${"\n07700900123,Cy".repeat(30_000)}`],
])("a stray quote in %s is named (%#)", async (path, csv) => {
  expect((await read(csv)).problems).toMatchObject([{ path, message: expect.stringContaining("swallows") }]);
});

test.each(["1 High St,\nLondon, N1", "Or try\n07700 900999", 'A 5" pipe\nand more'])(
  "the note %j is no stray quote",
  async (note) => {
    const csv = stringify([
      ["phone", "note", "due"],
      ["07700900123", note, "2027-01-04"],
    ]);
    expect(await read(csv)).toMatchObject({ recipients: [{ userdata: { note } }], problems: [] });
  },
);

test("any cell comes through with any delimiter", async () => {
  const cell = fc.string({ unit: fc.constantFrom(...',;\t|"\n é0'.split("")) }).map((text) => `a${text}z`);
  await fc.assert(
    fc.asyncProperty(cell, fc.constantFrom(",", ";", "\t", "|"), async (note, delimiter) => {
      const { recipients } = await read(
        stringify(
          [
            ["note", "phone"],
            [note, "07700900123"],
          ],
          { delimiter },
        ),
      );
      expect(recipients).toMatchObject([{ userdata: { note } }]);
    }),
    { seed: 5 },
  );
});

test("calling hours are those of their time zone", () => {
  const hours = { timezone: "Asia/Tokyo", start: "09:00", end: "17:00", days: ["mon"] };
  const times = [
    "2027-01-03T23:59:00Z",
    "2027-01-04T00:00:00Z",
    "2027-01-04T08:00:00Z",
    "2027-01-05T00:00:00Z",
  ];
  expect(times.map((time) => isWithinHours(hours, new Date(time)))).toEqual([false, true, false, false]);
});

test("a person's row that says Mobile is no header", async () => {
  const row = "\nAl,Mobile,+14155550131\n";
  expect((await read(`First Name,Phone 1 - Label,Phone 1 - Value${row}`)).recipients).toMatchObject([
    { to: "+14155550131" },
  ]);
  await expect(read(`Name,Kind,Contact${row}`)).rejects.toThrow("Name that column");
});
