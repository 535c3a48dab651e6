export { CallPage as default } from "../../../../calls/call-page.tsx";
