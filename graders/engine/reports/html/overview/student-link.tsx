import type { JSX } from "preact";
import { staffPagePath } from "../../../model/overview.js";
import { isOtherWork } from "../../../model/similarity.js";

interface Named {
  student: string;
  name?: string;
}

export function StudentLink({ student, name }: Named): JSX.Element {
  if (isOtherWork(student)) return <span>{student} (not in this class)</span>;
  // A lone surrogate would make `encodeURIComponent` throw, so it becomes U+FFFD, as it does in the file's name.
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
