import { describe, expect, it } from "vitest";
import { compareNames, groupKey, People } from "./people.js";

const person = (id, more = {}) => ({ id, otherIds: [], ...more });
const idsOf = (found) => found.map(({ id }) => id);

describe("an id", () => {
  const people = new People([
    person("00123", { otherIds: ["student01@north.example.edu"] }),
    person("student02", { otherIds: ["7"] }),
    person("student03", { otherIds: ["student03@north.example.edu"] }),
    person("7"),
    person("007"),
  ]);

  it.each([
    ["STUDENT02", ["student02"]],
    ["123", ["00123"]],
    ["123.0", ["00123"]],
    ["student01", ["00123"]],
    ["Student01@North.example.edu", ["00123"]],
    ["student02@south.example.edu", ["student02"]],
    ["student01@south.example.edu", []],
    ["student03@south.example.edu", []],
    ["7", ["7"]],
    ["007", ["007"]],
    ["07", ["student02", "7", "007"]],
    ["", []],
  ])("%j fits %j", (id, found) => expect(idsOf(people.withId(id))).toEqual(found));

  it("gives both people where one person's ids point to two", () => {
    expect(idsOf(people.withId("x", "student02", "student03"))).toEqual(["student02", "student03"]);
  });
});

describe("a name", () => {
  const people = new People([
    person("1", { name: "Núñez, Placeholder" }),
    person("2", { name: "Student O'Two-Three" }),
    person("3", { name: "Student Four" }),
    person("4", { name: "Four, Student" }),
    person("5"),
  ]);

  it.each([
    ["placeholder nunez", ["1"]],
    ["otwothreestudent", ["2"]],
    ["Three Two O Student", ["2"]],
    ["Student Four", ["3", "4"]],
    ["Student", []],
    [undefined, []],
  ])("%j fits %j", (name, found) => expect(idsOf(people.withName(name))).toEqual(found));
});

it.each([
  ["Student A. One", "onestudent", "same"],
  ["Team A-Student One", "One, Student", "same"],
  ["Student One", "Student Two", "similar"],
  ["Student 1", "Student 12", "similar"],
  ["A", "Student A", "different"],
  ["Student One", undefined, "unknown"],
])("the names %j and %j are %s", (one, other, likeness) => {
  expect([compareNames(one, other), compareNames(other, one)]).toEqual([likeness, likeness]);
});

describe("a group's name", () => {
  const groups = [
    "Team A",
    "team-a",
    "Team B (pm)",
    "Lab 1: Team C",
    "Team 1.1",
    "Team 11",
    "R+D",
    "R|D",
    "?",
  ];
  const people = new People(groups.map((group) => person(group, { group })));

  it.each([
    ["TEAM_A", [["Team A", "team-a"]]],
    ["teambpm", [["Team B (pm)"]]],
    ["Lab 1 Team C", [["Lab 1: Team C"]]],
    ["team 1-1", [["Team 1.1"]]],
    ["Team 11", [["Team 11"]]],
    ["rd", [["R+D"], ["R|D"]]],
    ["?", [["?"]]],
    ["A Team", []],
    ["", []],
  ])("%j fits %j", (name, found) => expect(people.groupsNamed(name).map(idsOf)).toEqual(found));

  it("keeps the vowel signs of other scripts", () => {
    expect(groupKey("कि")).not.toBe(groupKey("की"));
  });
});
