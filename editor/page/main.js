import { fitAll } from './actions.js';
import { startCamera } from './camera.js';
import { startCanvas } from './canvas.js';
import { startKeys } from './commands.js';
import { startDebugger } from './debugger.js';
import { watchFolder } from './desk.js';
import { startForm } from './form.js';
import { startOverlay } from './overlay.js';
import { startPalette } from './palette.js';
import { startPointer } from './pointer.js';
import { startRuns } from './run.js';
import { startShell } from './shell.js';

// Listeners are called in this order: the canvas needs the room that the banner leaves, and the overlay
// needs the run's twins and the canvas's elements.
startRuns();
startShell();
startCamera(fitAll);
startCanvas();
startOverlay();
startPalette();
startForm();
startDebugger();
startPointer();
startKeys();
watchFolder();
