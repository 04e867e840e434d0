-- CreateTable
CREATE TABLE "AnalysisPart" (
    "catalogueId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "content" TEXT NOT NULL,

    CONSTRAINT "AnalysisPart_pkey" PRIMARY KEY ("catalogueId","key","position")
);

-- AddForeignKey
ALTER TABLE "AnalysisPart" ADD CONSTRAINT "AnalysisPart_catalogueId_fkey" FOREIGN KEY ("catalogueId") REFERENCES "Catalogue"("id") ON DELETE CASCADE ON UPDATE CASCADE;
