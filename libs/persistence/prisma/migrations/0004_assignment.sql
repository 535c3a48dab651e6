ALTER TABLE "calls" RENAME COLUMN "stage" TO "assignment";
