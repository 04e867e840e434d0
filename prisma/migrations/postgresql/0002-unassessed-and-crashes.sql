-- AlterTable
ALTER TABLE "Trial" ADD COLUMN     "crashes" INTEGER NOT NULL DEFAULT 0;

-- AlterTable
ALTER TABLE "Run" ADD COLUMN     "isUnassessed" BOOLEAN NOT NULL DEFAULT false;
