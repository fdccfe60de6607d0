import { fitAll, fitReadably } from './actions.js';
import { startCamera } from './camera.js';
import { startCanvas } from './canvas.js';
import { startKeys } from './commands.js';
import { startDebugger } from './debugger.js';
import { startFileList } from './file-list.js';
import { startForm } from './form.js';
import { startNotices } from './notices.js';
import { startOverlay } from './overlay.js';
import { startPalette } from './palette.js';
import { startPointer } from './pointer.js';
import { startRuns } from './run.js';
import { startShell } from './shell.js';
import { startStorage } from './storage.js';
import { startText } from './text.js';
import { watchFolder } from './watch.js';

// Listeners are called in this order: the canvas needs the room that the banner leaves, and the overlay
// needs the run's twins and the canvas's elements.
startRuns();
startShell();
startNotices();
startFileList();
startText();
startCamera(fitReadably, fitAll);
startCanvas();
startOverlay();
startPalette();
startForm();
startDebugger();
startPointer();
startKeys();
startStorage();
watchFolder();
