export { BatchPage as default } from "../../../../batches/batch-page.tsx";
