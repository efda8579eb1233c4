/** "Student, Test" is the account behind Student View. */
export const TEST_STUDENT: RegExp = /^(student,? ?test|test ?student)$/i;
export const TEST_STUDENT_NOTE = "Canvas's test student, the account behind Student View, is left out.";
