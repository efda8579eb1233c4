// Vitest runs this for each test file, even where the files share their other modules.
import { afterAll } from "vitest";
import { removeScratchFolders } from "./shipshape.js";

// `CERTIFICATES` has kept this for npm.
delete process.env.NODE_EXTRA_CA_CERTS;

afterAll(removeScratchFolders);
