-- CreateTable
CREATE TABLE "GatewayRecord" (
    "runId" TEXT NOT NULL PRIMARY KEY,
    "calls" INTEGER NOT NULL DEFAULT 0,
    "refused" INTEGER NOT NULL DEFAULT 0,
    "wouldRefuse" INTEGER NOT NULL DEFAULT 0,
    "keepDays" INTEGER,
    CONSTRAINT "GatewayRecord_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "GatewayServer" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "hasWithheld" BOOLEAN NOT NULL,
    "content" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "GatewayQuestion" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "process" TEXT NOT NULL,
    "state" TEXT NOT NULL DEFAULT 'waiting',
    "content" TEXT NOT NULL,
    "expiresAt" DATETIME NOT NULL
);
