// The site's exercises by name, each as { number, title, href }. hooks/runtime.py writes their list.
import listed from "./exercise_list.js";

const SITE = new URL("../../", import.meta.url);

export const exercises = Object.fromEntries(
  Object.entries(listed).map(([name, exercise]) => [name, { ...exercise, href: new URL(exercise.href, SITE).href }]),
);
