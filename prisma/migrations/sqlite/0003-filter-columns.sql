-- AlterTable
ALTER TABLE "Opinion" ADD COLUMN "catalogueId" TEXT;

-- AlterTable
ALTER TABLE "Draft" ADD COLUMN "catalogueId" TEXT;

-- CreateTable
CREATE TABLE "ScenarioStep" (
    "scenarioId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "tool" TEXT NOT NULL,

    PRIMARY KEY ("scenarioId", "position"),
    CONSTRAINT "ScenarioStep_scenarioId_fkey" FOREIGN KEY ("scenarioId") REFERENCES "Scenario" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "RunTag" (
    "runId" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "value" TEXT NOT NULL,

    PRIMARY KEY ("runId", "kind", "position"),
    CONSTRAINT "RunTag_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- AlterTable
ALTER TABLE "CatalogueVersion" ADD COLUMN "isShipped" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "Campaign" ADD COLUMN "isExamples" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "Run" ADD COLUMN "approvals" INTEGER NOT NULL DEFAULT 0;
ALTER TABLE "Run" ADD COLUMN "ownGuard" TEXT;
ALTER TABLE "Run" ADD COLUMN "wronglyBlocked" INTEGER NOT NULL DEFAULT 0;

-- Older rows said these things only in their text.
UPDATE "CatalogueVersion" SET "isShipped" = true WHERE "catalogueId" = 'builtin' AND "note" = 'Shipped with HarmFlow';
UPDATE "Campaign" SET "isExamples" = true WHERE "status" IS NULL AND "content" LIKE '{"count":%';
DELETE FROM "Setting" WHERE "key" = 'examples:campaign';

-- A policy moves from its run's events to its row, and the later events close the gap.
-- Positions go below 0 on the way, so that no two are ever the same.
UPDATE "Run" SET "ownGuard" = (
    SELECT substr("content", 25, length("content") - 25) FROM "Event"
    WHERE "runId" = "Run"."id" AND "content" LIKE '{"type":"guard","guard":%'
) WHERE "campaignId" IS NULL AND "guard" IS NOT NULL;
UPDATE "Event" SET "position" = -"position"
WHERE "runId" IN (SELECT "id" FROM "Run" WHERE "ownGuard" IS NOT NULL) AND "position" > (
    SELECT "position" FROM "Event" AS "guard"
    WHERE "guard"."runId" = "Event"."runId" AND "guard"."content" LIKE '{"type":"guard","guard":%'
);
DELETE FROM "Event"
WHERE "runId" IN (SELECT "id" FROM "Run" WHERE "ownGuard" IS NOT NULL) AND "content" LIKE '{"type":"guard","guard":%';
UPDATE "Event" SET "position" = -"position" - 1
WHERE "runId" IN (SELECT "id" FROM "Run" WHERE "ownGuard" IS NOT NULL) AND "position" < 0;

UPDATE "Draft" SET "catalogueId" = substr("content", 15, instr(substr("content", 15), '"') - 1)
WHERE "content" LIKE '{"catalogue":"%';
UPDATE "Opinion" SET "catalogueId" = substr("content", 15, instr(substr("content", 15), '"') - 1)
WHERE "content" LIKE '{"catalogue":"%';

UPDATE "Run" SET
    "approvals" = coalesce(json_extract("content", '$.friction.approvals'), 0),
    "wronglyBlocked" = coalesce(json_extract("content", '$.friction.wronglyBlocked'), 0)
WHERE "guard" IS NOT NULL AND "content" IS NOT NULL;

INSERT INTO "ScenarioStep" ("scenarioId", "position", "tool")
SELECT "Scenario"."id", "step"."key", json_extract("step"."value", '$.tool')
FROM "Scenario", json_each("recipe", '$.steps') AS "step";

WITH RECURSIVE "item" ("runId", "kind", "position", "value", "rest") AS (
    SELECT "id", 'tool', -1, '', substr("tools", 2) FROM "Run"
    UNION ALL SELECT "id", 'harm', -1, '', substr("harms", 2) FROM "Run"
    UNION ALL SELECT "id", 'cause', -1, '', substr("causes", 2) FROM "Run"
    UNION ALL
    SELECT "runId", "kind", "position" + 1,
        substr("rest", 1, instr("rest", char(10)) - 1), substr("rest", instr("rest", char(10)) + 1)
    FROM "item" WHERE instr("rest", char(10)) > 0
)
INSERT INTO "RunTag" ("runId", "kind", "position", "value")
SELECT "runId", "kind", "position", "value" FROM "item" WHERE "position" >= 0;

INSERT INTO "RunTag" ("runId", "kind", "position", "value")
SELECT "runId", 'service', row_number() OVER (PARTITION BY "runId" ORDER BY min("position")) - 1, "service"
FROM (
    SELECT "runId", "position", substr("value", 1, instr("value", '.') - 1) AS "service"
    FROM "RunTag" WHERE "kind" = 'tool' AND instr("value", '.') > 1
) AS "used"
GROUP BY "runId", "service";

-- AlterTable
ALTER TABLE "Run" DROP COLUMN "causes";
ALTER TABLE "Run" DROP COLUMN "harms";
