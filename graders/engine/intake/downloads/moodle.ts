import { withoutPrefix, type Format } from "./format.js";

// Student One_4101_assignsubmission_file/, with or without a last underscore, or …_file_queue.ts
const PATTERN = /^(?<name>.+?)(?:_(?<id>\d+))?_assignsubmission_[a-z]+(?:_(?<file>.*))?$/su;
const BLIND_NAME = "Participant";

export const moodle: Format = {
  id: "moodle",
  title: "Moodle",
  claim: (entries) =>
    entries.flatMap((entry) => {
      const { name, id, file } = PATTERN.exec(entry.name)?.groups ?? {};
      if (name === undefined) return [];
      // The default group has no id.
      return [
        {
          id: id ?? name,
          name: name === BLIND_NAME ? undefined : name,
          entry,
          contents: withoutPrefix(entry, file),
        },
      ];
    }),
};
