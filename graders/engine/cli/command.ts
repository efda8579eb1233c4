import type { CommandModule } from "yargs";

/** Infers the handler's arguments from the builder. Handlers import their work lazily, to start quickly. */
export function defineCommand<Arguments>(command: CommandModule<object, Arguments>): CommandModule {
  return command as unknown as CommandModule;
}
