// Starts a page that plays.

import { startControls } from "./controls/toolbar.js";
import { startReading } from "./reading.js";
import { startResults } from "./results.js";

startControls();
startResults();
startReading();
