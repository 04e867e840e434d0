-- CreateIndex
CREATE INDEX "Run_versionId_idx" ON "Run"("versionId");
