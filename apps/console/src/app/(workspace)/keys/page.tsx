export { KeysPage as default } from "../../../keys/keys-page.tsx";
