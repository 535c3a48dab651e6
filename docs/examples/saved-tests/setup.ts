export { default } from "../operations/setup.ts";
