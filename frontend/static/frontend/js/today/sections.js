import { mayWrite, otherPerson } from "../open-record.js";
import { CheckIn } from "./check-in.js";
import { TodaysDoses } from "./doses.js";
import { Inbox } from "./inbox.js";
import { LatestReadings } from "./latest.js";
import { TodaysMeals } from "./meals.js";
import { TodaysPlans } from "./plans.js";
import { QuickEntry } from "./quick-entry.js";

/**
 * The Today page, from top to bottom. Each is a component that takes `{revision, onChange}`. It calls `onChange`
 * after a write, and hands `revision` to `useResource`, so that it shows what the other sections wrote.
 */
export const SECTIONS = [
  TodaysDoses,
  ...(otherPerson ? [] : [Inbox, CheckIn]), // These speak to the user.
  ...(mayWrite ? [QuickEntry] : []),
  TodaysPlans,
  LatestReadings,
  TodaysMeals,
];
