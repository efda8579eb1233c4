import { TestRunner, type SerializedConfig, type TestAnnotation } from "vitest";

/**
 * A runner that tells the host nothing, since the journal does. Vitest assigns to these hooks, to wrap each
 * in a call to the host; with a hundred file runs for a submission, those calls would cost more than its tests.
 */
export class SilentRunner extends TestRunner {
  constructor(config: SerializedConfig) {
    super(config);
    const ownHooks = {
      onCollectStart: this.onCollectStart.bind(this),
      onCollected: (Reflect.get(this, "onCollected") as () => void).bind(this),
      onTaskUpdate: undefined,
      onTestAnnotate: (_test: unknown, annotation: TestAnnotation) => Promise.resolve(annotation),
      onTestArtifactRecord: (_test: unknown, artifact: unknown) => Promise.resolve(artifact),
    };
    for (const [name, hook] of Object.entries(ownHooks)) {
      Object.defineProperty(this, name, { get: () => hook, set: () => undefined });
    }
  }
}
