export { SecretsPage as default } from "../../../secrets/secrets-page.tsx";
