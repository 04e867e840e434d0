-- AlterTable
ALTER TABLE "CatalogueVersion" ADD COLUMN     "isShipped" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "Opinion" ADD COLUMN     "catalogueId" TEXT;

-- AlterTable
ALTER TABLE "Campaign" ADD COLUMN     "isExamples" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "Run" ADD COLUMN     "approvals" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "ownGuard" TEXT,
ADD COLUMN     "wronglyBlocked" INTEGER NOT NULL DEFAULT 0;

-- AlterTable
ALTER TABLE "Draft" ADD COLUMN     "catalogueId" TEXT;

-- CreateTable
CREATE TABLE "ScenarioStep" (
    "scenarioId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "tool" TEXT NOT NULL,

    CONSTRAINT "ScenarioStep_pkey" PRIMARY KEY ("scenarioId","position")
);

-- CreateTable
CREATE TABLE "RunTag" (
    "runId" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "value" TEXT NOT NULL,

    CONSTRAINT "RunTag_pkey" PRIMARY KEY ("runId","kind","position")
);

-- AddForeignKey
ALTER TABLE "ScenarioStep" ADD CONSTRAINT "ScenarioStep_scenarioId_fkey" FOREIGN KEY ("scenarioId") REFERENCES "Scenario"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "RunTag" ADD CONSTRAINT "RunTag_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;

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

UPDATE "Draft" SET "catalogueId" = split_part("content", '"', 4) WHERE "content" LIKE '{"catalogue":"%';
UPDATE "Opinion" SET "catalogueId" = split_part("content", '"', 4) WHERE "content" LIKE '{"catalogue":"%';

-- PostgreSQL reads no JSON that escapes a NUL or half a surrogate pair, so here and below they become spaces.
UPDATE "Run" SET ("approvals", "wronglyBlocked") = (
    SELECT coalesce(("friction" ->> 'approvals')::integer, 0), coalesce(("friction" ->> 'wronglyBlocked')::integer, 0)
    FROM json_extract_path(
        regexp_replace(replace("content", E'\\\\', E'\\u005c'), E'\\\\u(0000|d[89a-f]..)', ' ', 'g')::json, 'friction'
    ) AS "friction"
) WHERE "guard" IS NOT NULL AND "content" IS NOT NULL;

INSERT INTO "ScenarioStep" ("scenarioId", "position", "tool")
SELECT "id", "number" - 1, "step" ->> 'tool'
FROM "Scenario", json_array_elements(
    regexp_replace(replace("recipe", E'\\\\', E'\\u005c'), E'\\\\u(0000|d[89a-f]..)', ' ', 'g')::json -> 'steps'
) WITH ORDINALITY AS "steps" ("step", "number");

INSERT INTO "RunTag" ("runId", "kind", "position", "value")
SELECT "id", "kind", "number" - 2, "value"
FROM "Run",
    LATERAL (VALUES ('tool', "tools"), ('harm', "harms"), ('cause', "causes")) AS "lists" ("kind", "lines"),
    unnest(string_to_array("lines", chr(10))) WITH ORDINALITY AS "items" ("value", "number")
WHERE "value" <> '';

INSERT INTO "RunTag" ("runId", "kind", "position", "value")
SELECT "runId", 'service', row_number() OVER (PARTITION BY "runId" ORDER BY min("position")) - 1, "service"
FROM (
    SELECT "runId", "position", substr("value", 1, strpos("value", '.') - 1) AS "service"
    FROM "RunTag" WHERE "kind" = 'tool' AND strpos("value", '.') > 1
) AS "used"
GROUP BY "runId", "service";

-- AlterTable
ALTER TABLE "Run" DROP COLUMN "causes", DROP COLUMN "harms";
