// The small chart of the recent population.

import { grouped } from "./dom.js";

/** @import {State} from "./server.js" */

/**
 * Draws on the chart's box of 200 by 40, from a population of 0 up to the one that it returns.
 * @param {Element} chart
 * @param {State["history"]} history
 */
export function drawChart(chart, history) {
  const [title, area, line] = chart.children;
  const [first, last] = [history[0][0], history[history.length - 1][0]];
  const peak = Math.max(...history.map(([, population]) => population));
  const points = history.map(([generation, population]) => [(200 * (generation - first)) / (last - first || 1), 40 - (38 * population) / (peak || 1)]);
  line.setAttribute("points", points.join(" "));
  area.setAttribute("points", points.length > 1 ? `0,40 ${points.join(" ")} 200,40` : "");
  title.textContent = `Population in generations ${grouped(first)} to ${grouped(last)}: at most ${grouped(peak)}`;
  return peak;
}
