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
  ['phone,name\n1,"Bo\n2,Cy', "Quote Not Closed"],
])("%j is refused", async (csv, message) => {
  await expect(read(csv)).rejects.toThrow(message);
});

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
