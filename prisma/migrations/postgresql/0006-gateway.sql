-- CreateTable
CREATE TABLE "GatewayRecord" (
    "runId" TEXT NOT NULL,
    "calls" INTEGER NOT NULL DEFAULT 0,
    "refused" INTEGER NOT NULL DEFAULT 0,
    "wouldRefuse" INTEGER NOT NULL DEFAULT 0,
    "keepDays" INTEGER,

    CONSTRAINT "GatewayRecord_pkey" PRIMARY KEY ("runId")
);

-- CreateTable
CREATE TABLE "GatewayServer" (
    "id" TEXT NOT NULL,
    "hasWithheld" BOOLEAN NOT NULL,
    "content" TEXT NOT NULL,

    CONSTRAINT "GatewayServer_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "GatewayQuestion" (
    "id" TEXT NOT NULL,
    "process" TEXT NOT NULL,
    "state" TEXT NOT NULL DEFAULT 'waiting',
    "content" TEXT NOT NULL,
    "expiresAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "GatewayQuestion_pkey" PRIMARY KEY ("id")
);

-- AddForeignKey
ALTER TABLE "GatewayRecord" ADD CONSTRAINT "GatewayRecord_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;
