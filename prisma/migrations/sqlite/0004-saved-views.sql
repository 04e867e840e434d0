-- CreateTable
CREATE TABLE "SavedView" (
    "catalogueId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "content" TEXT NOT NULL,

    PRIMARY KEY ("catalogueId", "name"),
    CONSTRAINT "SavedView_catalogueId_fkey" FOREIGN KEY ("catalogueId") REFERENCES "Catalogue" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
