// Reads Moodle's grading worksheet, which is in the teacher's language, as a roster, a times file or a gradebook.
import { parseNumber } from "../../model/parse-number.js";
import { findColumn, type CsvTable } from "../../system/read-csv.js";

/** The English heading comes first. In other languages most columns are found by their place and content. */
// prettier-ignore
const HEADINGS = {
  identifier: ["Identifier", "Identificador", "Identifiant", "Identificativo", "ID"],
  name: ["Full name", "Nombre completo", "Nom complet", "Vollständiger Name", "Nome completo"],
  idNumber: ["ID number"],
  username: ["Username"],
  email: ["Email address"],
  status: ["Status", "Estado", "Estat", "Statut", "Stato"],
  due: ["Due date", "Fälligkeitsdatum", "Abgabetermin"],
  group: ["Group", "Gruppe", "Groupe", "Grupo", "Grup", "Gruppo", "Groep", "Grupa", "Grupp", "Taldea", "Группа", "グループ"],
  grade: ["Grade", "Calificación", "Qualificació", "Note", "Bewertung", "Nota", "Valutazione", "Cijfer"],
  maximum: ["Maximum Grade"],
  scale: ["Scale", "Escala", "Barème", "Skala", "Scala"],
  changeable: [
    "Grade can be changed", "Bewertung kann geändert werden", "La calificación puede cambiarse",
    "Nota pode ser alterada", "A nota pode ser alterada",
  ],
  submitted: [
    "Last modified (submission)", "Zuletzt geändert (Abgabe)", "Dernière modification (travail remis)",
    "Última modificación (entrega)", "Última atualização (submissão)",
  ],
  graded: ["Last modified (grade)", "Zuletzt geändert (Bewertung)", "Última modificación (calificación)"],
  comments: ["Feedback comments", "Feedback als Kommentar", "Comentarios de retroalimentación"],
};
type Field = keyof typeof HEADINGS;
export type WorksheetColumns = Partial<Record<Field, number>>;
const FIELDS = Object.keys(HEADINGS) as Field[];

/** Moodle's word for an unnamed student. A download's names have no slash. */
export const PARTICIPANT: RegExp =
  /^(Participante?|Partecipante|Teilnehmer[/_ ]?in|Deelnemer|Partaidea|Участник)$/;
const IDENTIFIER = /^(?<word>[^\d@]+?)\s*(?<id>\d+)$/;
const NO = /^(no|non|não|nein|nee|nej|nei|ne|nie|nem|nu|ei|ez|hayır|tidak|нет|ні|не|όχι|いいえ|否|لا)$/i;

/** The number in "Participant 4101" or "Teilnehmer/in4101". */
function participantId(identifier: string): string {
  return IDENTIFIER.exec(identifier)?.groups?.id ?? identifier;
}

/** In any language, the two "Last modified (…)" headings begin alike. Canvas's headings end in a number. */
export function isWorksheetHeader(cells: string[]): boolean {
  if (findColumn(cells, ["Student", "LastName"]) !== undefined) return false;
  const starts = cells.flatMap((cell) => /^(.+)\(\D+\)$/.exec(cell.normalize("NFKC"))?.[1] ?? []);
  return findColumn(cells, HEADINGS.identifier) !== undefined || new Set(starts).size < starts.length;
}

/**
 * Moodle's order is: identifier, name, further ids, status, group, grade, maximum, whether the grade can be
 * changed, time of submission, time of grading. A worksheet that lacks the maximum or a time gives no places.
 */
function columnsByPlace({ header, rows }: CsvTable): WorksheetColumns {
  const columns = header.cells.map((_, column) => rows.map(({ cells }) => cells[column] ?? ""));
  const isTime = (cell: string): boolean => cell === "-" || (/\d{4}/.test(cell) && /\d[:.]\d\d/.test(cell));
  const [submitted, graded] = columns
    .flatMap((cells, column) => (cells.every(isTime) ? column : []))
    .slice(-2);
  const maximum = columns
    .slice(0, submitted)
    .findLastIndex((cells) => new Set(cells).size === 1 && parseNumber(cells[0] ?? "") !== undefined);
  if (submitted === undefined || graded === undefined || maximum < 2) return {};
  // Under anonymous marking there are no names, and the second column is the status, whose values repeat.
  const hasNames = maximum > 3 && new Set(columns[1]).size > rows.length / 2;
  const email = columns.findIndex((cells) => cells.some((cell) => /^\S+@\S+$/.test(cell)));
  return {
    identifier: 0,
    name: hasNames ? 1 : undefined,
    email: email > 0 && email < maximum ? email : undefined,
    grade: maximum - 1,
    maximum,
    changeable: submitted - 1 > maximum ? submitted - 1 : undefined,
    submitted,
    graded,
  };
}

export function worksheetColumns(table: CsvTable): WorksheetColumns {
  const byPlace = columnsByPlace(table);
  const named = FIELDS.map((field) => findColumn(table.header.cells, HEADINGS[field]));
  const placeOf = (field: Field): number | undefined =>
    named.includes(byPlace[field]) ? undefined : byPlace[field];
  return Object.fromEntries(FIELDS.map((field, index) => [field, named[index] ?? placeOf(field)]));
}

/**
 * The worksheet with English headings, bare participant ids, and "No" where the grade is locked.
 * Other cells stay as they are, and so do columns that staff added.
 */
export function inEnglish(table: CsvTable, columns: WorksheetColumns): CsvTable {
  const headingOf = (heading: string, column: number): string => {
    const field = FIELDS.find((each) => columns[each] === column);
    return (field && HEADINGS[field][0]) ?? heading;
  };
  const cellOf = (cell: string, column: number): string => {
    if (column === (columns.identifier ?? 0)) return participantId(cell);
    return column === columns.changeable && NO.test(cell) ? "No" : cell;
  };
  return {
    ...table,
    header: { ...table.header, cells: table.header.cells.map(headingOf) },
    rows: table.rows.map((row) => ({ ...row, cells: row.cells.map(cellOf) })),
  };
}

/** Other class lists have a column "ID" or "identifier" too, and their "student01" must not be read as 01. */
export function isWorksheet(table: CsvTable, columns: WorksheetColumns): boolean {
  const identifier = columns.identifier ?? 0;
  const words = table.rows.map(({ cells }) => IDENTIFIER.exec(cells[identifier] ?? "")?.groups?.word);
  // Staff may have put a row of their own above the first student.
  const word = words.find((each) => each !== undefined && PARTICIPANT.test(each)) ?? words[0];
  if (word === undefined) return false;
  const hasOwnHeading = table.header.cells[identifier]?.toLowerCase() !== "id";
  return PARTICIPANT.test(word)
    ? hasOwnHeading || (columns.grade ?? columns.submitted) !== undefined
    : columnsByPlace(table).submitted !== undefined;
}
