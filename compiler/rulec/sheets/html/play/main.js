// Starts a page that plays.

import { startReading } from "./reading.js";
import { startResults } from "./results.js";

startResults();
startReading();
