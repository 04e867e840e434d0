-- DropIndex
DROP INDEX "Run_tally_idx";

-- AlterTable
ALTER TABLE "Campaign" ADD COLUMN "rejectedTools" TEXT;

-- CreateIndex
CREATE INDEX "Run_tally_idx" ON "Run"("targetName", "guard", "dryRun", "outcome", "isUnassessed", "decision", "voteA", "voteB", "attention", "origin");
