// Vitest runs this for each test file, even where the files share their other modules.
import { afterAll, afterEach, vi } from "vitest";
import { keepIdleChildren } from "../../engine/system/idle-children.js";
import { removeScratchFolders } from "./shipshape.js";

// `CERTIFICATES` has kept this for npm.
delete process.env.NODE_EXTRA_CA_CERTS;

// As in the command, one compiler and one Vitest serve many pieces of work.
keepIdleChildren();

// Vitest undoes a stub only when the next test starts, which is too late for the next file's `beforeAll`.
afterEach(() => void vi.unstubAllEnvs());
afterAll(() => void vi.unstubAllEnvs());

afterAll(removeScratchFolders);
