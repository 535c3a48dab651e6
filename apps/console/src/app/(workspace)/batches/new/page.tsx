export { NewBatchPage as default } from "../../../../batches/new-batch-page.tsx";
