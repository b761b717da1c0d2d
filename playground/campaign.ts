/** The campaign. Its levels are made with the page, by tools/campaign.js, so that none is waited for. */

interface Campaign {
  title: string | null;
  levels: { chapter?: string; board: string }[];
}

const response = await fetch(new URL("../campaign.json", import.meta.url));

export const CAMPAIGN = (await response.json()) as Campaign;
