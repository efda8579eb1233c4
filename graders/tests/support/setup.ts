// Vitest runs this for each test file, even where the files share their other modules.
import { afterAll } from "vitest";
import { removeScratchFolders } from "./shipshape.js";

afterAll(removeScratchFolders);
