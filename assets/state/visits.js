// What was done in lessons: the scene that each step was left with, and the challenges solved.

import * as scene from "./scene.js";
import { load, store } from "./storage.js";

const SOLVED = "slopelab-solved";

const left = new Map();

const keyOf = ({ name, step }) => `${name}/${step}`;

scene.events.addEventListener("leave", ({ detail: old }) => {
  if (old.lesson) left.set(keyOf(old.lesson), old);
});

/** A step's scene as it was left, with the player where the step puts it. Null if that is `given`. */
export function resumed(given) {
  const key = keyOf(given.lesson);
  const present = scene.read("lesson") && keyOf(scene.read("lesson"));
  const kept = key === present ? scene.current() : left.get(key);
  const again = kept && { ...kept, step: given.step };
  return again && !scene.equal(again, given) ? again : null;
}

/** Follow a lesson's steps as they move. `moved` gives a step's new bookmark, or null. */
export function renumber(name, moved) {
  const kept = [...left.values()].filter(({ lesson }) => lesson.name === name);
  for (const { lesson } of kept) left.delete(keyOf(lesson));
  for (const old of kept) {
    const lesson = moved(old.lesson.step);
    if (lesson) left.set(keyOf(lesson), { ...old, lesson });
  }
}

const solved = () => load("localStorage", SOLVED) ?? {};

export const isSolved = (bookmark) => keyOf(bookmark) in solved();

export function markSolved(bookmark) {
  if (!isSolved(bookmark)) store("localStorage", SOLVED, { ...solved(), [keyOf(bookmark)]: true });
}
