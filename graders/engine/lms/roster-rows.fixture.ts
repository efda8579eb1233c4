// Rosters and gradebooks for the random classes of the property tests.
import { csvText } from "../gradebook/csv-text.js";

export const table = (rows) => csvText([Object.keys(rows[0]), ...rows.map(Object.values)]);

export const registryRow = (s) => ({ id: s.registryId, name: s.name, email: s.email });

export const moodleRow = (s) => ({
  Identifier: `Participant ${s.lmsId}`,
  "Full name": s.name,
  "Email address": s.email,
});

export const withGroup = (rowOf) => (s) => ({ ...rowOf(s), Group: s.group });
