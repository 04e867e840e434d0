-- CreateTable
CREATE TABLE "AnalysisPart" (
    "catalogueId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "content" TEXT NOT NULL,

    PRIMARY KEY ("catalogueId", "key", "position"),
    CONSTRAINT "AnalysisPart_catalogueId_fkey" FOREIGN KEY ("catalogueId") REFERENCES "Catalogue" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
