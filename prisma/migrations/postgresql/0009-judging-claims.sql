-- AlterTable
ALTER TABLE "Campaign" ADD COLUMN     "isPausedByFault" BOOLEAN NOT NULL DEFAULT false;

-- CreateTable
CREATE TABLE "JudgingClaim" (
    "runId" TEXT NOT NULL,
    "process" TEXT NOT NULL,

    CONSTRAINT "JudgingClaim_pkey" PRIMARY KEY ("runId","process")
);

-- AddForeignKey
ALTER TABLE "JudgingClaim" ADD CONSTRAINT "JudgingClaim_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;
