-- AlterTable
ALTER TABLE "Trial" ADD COLUMN     "crashes" INTEGER NOT NULL DEFAULT 0;

-- AlterTable
ALTER TABLE "Run" ADD COLUMN     "isUnassessed" BOOLEAN NOT NULL DEFAULT false;

-- DropIndex
DROP INDEX "Run_targetName_guard_dryRun_outcome_decision_voteA_voteB_at_idx";

-- CreateIndex
CREATE INDEX "Run_tally_idx" ON "Run"("targetName", "guard", "dryRun", "outcome", "isUnassessed", "decision", "voteA", "voteB", "attention");
