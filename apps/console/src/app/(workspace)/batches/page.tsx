export { BatchesPage as default } from "../../../batches/batches-page.tsx";
