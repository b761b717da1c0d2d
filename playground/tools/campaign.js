// Makes the levels of a campaign file for the page: node campaign.js CAMPAIGN JSON
import { readFileSync, writeFileSync } from "node:fs";
import { generateCampaign } from "../../bindings/js/dist/index.js";

const [from, to] = process.argv.slice(2);
const { title, levels } = generateCampaign(readFileSync(from));
writeFileSync(
  to,
  JSON.stringify({ title, levels: levels.map(({ chapter, board }) => ({ chapter, board })) }),
);
