import type { JSX } from "preact";
import { staffPagePath } from "../../../model/overview.js";

interface Named {
  student: string;
  name?: string;
}

export function StudentLink({ student, name }: Named): JSX.Element {
  // As in a file's name, half of a surrogate pair becomes U+FFFD. It would make the encoding throw.
  const href = staffPagePath(encodeURIComponent(Buffer.from(student).toString()));
  return <a href={href}>{name && name !== student ? `${name} (${student})` : student}</a>;
}

export function StudentLinks({ students }: { students: readonly Named[] }): JSX.Element {
  return (
    <ul class="names">
      {students.map(({ student, name }) => (
        <li>
          <StudentLink student={student} name={name} />
        </li>
      ))}
    </ul>
  );
}
