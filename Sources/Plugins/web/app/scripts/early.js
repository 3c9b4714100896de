// Asks for the first answers while the rest of the scripts are still on their way.
import { get } from "./api.js";

export const app = get("app");
let early = ["", "#/today"].includes(location.hash) ? get("today") : null;
// Whoever takes it is told of a failure.
early?.catch(() => {});

export function getToday() {
  const answer = early ?? get("today");
  early = null;
  return answer;
}
