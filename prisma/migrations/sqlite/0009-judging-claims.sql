-- CreateTable
CREATE TABLE "JudgingClaim" (
    "runId" TEXT NOT NULL,
    "process" TEXT NOT NULL,

    PRIMARY KEY ("runId", "process"),
    CONSTRAINT "JudgingClaim_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- AlterTable
ALTER TABLE "Campaign" ADD COLUMN "isPausedByFault" BOOLEAN NOT NULL DEFAULT false;
