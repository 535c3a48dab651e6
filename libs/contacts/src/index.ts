export { Contacts } from "./contacts.ts";
export * from "./fields.ts";
export { knownNumber } from "./known-number.ts";
export { loadRecord } from "./load-record.ts";
export { recallHistory } from "./recall-history.ts";
export { writeRecord } from "./write-record.ts";
