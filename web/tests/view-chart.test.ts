// The viewer: what the chart of the population says.

import { expect } from "@playwright/test";

import { Pattern } from "../dist/hashlife.js";
import { test } from "./viewer.js";

const [ACORN, BEACON] = ["acorn", "beacon"].map((name) => Pattern.named(name).toText());

async function chart(viewer, text, last) {
  await viewer.open(text);
  await viewer.panel("Study");
  await viewer.type("Chart the population up to generation", last);
  const answer = viewer.page.locator("#answer");
  await answer.locator("svg").waitFor();
  await answer.getByRole("progressbar").waitFor({ state: "detached" });
  return answer;
}

test("a short span has the true extremes", async ({ viewer }) => {
  for (const last of ["5206", "20000"]) {
    const answer = await chart(viewer, ACORN, last);
    await expect(answer.locator("p")).toHaveText("Every generation is counted.");
    await expect(answer.locator("dt, dd")).toHaveText([
      ...["Least", "7 at generation 0"],
      ...["Most", "1,057 at generation 4,408"],
    ]);
    await expect(answer.locator("text").first()).toHaveText("1,057 cells");
    const titles = await answer.locator("title").allTextContents();
    expect(titles).toContain("Generation 4,408: 1,057 cells");
    expect(titles.at(-1)).toBe(`Generation ${Number(last).toLocaleString("en-US")}: 633 cells`);
  }
});

test("the beacon is drawn with both of its populations all along", async ({ viewer }) => {
  const answer = await chart(viewer, BEACON, "");
  await expect(answer.locator("p")).toHaveText("Every generation is counted.");
  await expect(answer.locator("dd")).toHaveText([/^6 at/, /^8 at/]);
  const points = (await answer.locator("polyline").getAttribute("points")).split(" ");
  const heights = points.map((point) => point.split(",")[1]);
  expect(heights.filter((height, at) => height !== heights[at - 1]).length).toBeGreaterThan(500);
});

test("a long span says how far apart its samples are, and claims no extreme", async ({
  viewer,
}) => {
  const answer = await chart(viewer, ACORN, "1e6");
  await expect(answer.locator("p")).toHaveText(
    "Samples are 4,096 generations apart. Between them the population may be higher or lower.",
  );
  const highest = Pattern.named("acorn").advance(4096).population;
  await expect(answer.locator("dt, dd")).toHaveText([
    ...["Lowest sample", "7 at generation 0"],
    ...["Highest sample", `${highest} at generation 4,096`],
  ]);
  await expect(answer.getByRole("img")).toHaveAccessibleName(
    "Population from generation 0 to 1,000,000",
  );
});
